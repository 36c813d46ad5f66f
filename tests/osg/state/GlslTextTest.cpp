#include "osg/shaders/GlslText.h"

#include <osg/Shader>

#include <gtest/gtest.h>

TEST(GlslTextTest, RenamingTouchesOnlyWholeWordsOutsideComments)
{
    EXPECT_EQ(osg::glsl::rename("a ab /* a */ b.a // a\na", {{"a", "x"}}), "x ab /* a */ b.x // a\nx");
}

TEST(GlslTextTest, TheVersionIsTakenOutAndTheLinesKeepTheirNumbers)
{
    const auto split =
        osg::glsl::splitDirectives("\xEF\xBB\xBF// #version 1\r\n  # version 330 core\r\nvoid f();", false);
    EXPECT_EQ(split.version, 330);
    EXPECT_EQ(split.versionLine, "# version 330 core\n");
    EXPECT_EQ(osg::glsl::splitLines(split.body), (std::vector<std::string>{"// #version 1", "  ", "void f();"}));
}

TEST(ShaderTest, PragmasNameItsDefinesAndRequirements)
{
    const osg::ref_ptr<osg::Shader> shader = new osg::Shader(
        osg::Shader::VERTEX, "#pragma import_defines ( A,B\tC )\r\n// #pragma requires(D)\n#pragma once\n");
    EXPECT_EQ(shader->getShaderDefines(), (osg::ShaderDefines{"A", "B", "C"}));
    EXPECT_EQ(shader->getShaderRequirements(), osg::ShaderDefines{"D"});
}
