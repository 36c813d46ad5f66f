#include "support/TemporaryFolder.h"

#include <gtest/gtest.h>
#include <osg/MatrixTransform>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

namespace smallPluginTest
{
TEST(ShaderFiles, TheStageComesFromTheOptionOrTheExtension)
{
    test::TemporaryFolder folder;
    const osg::ref_ptr<osg::Shader> shader = new osg::Shader(osg::Shader::UNDEFINED, "one\ntwo");
    ASSERT_TRUE(osgDB::writeShaderFile(*shader, folder.file("a.FRAG")));
    const auto read = osgDB::readRefShaderFile(folder.file("a.FRAG"));
    EXPECT_EQ(read->getType(), osg::Shader::FRAGMENT);
    EXPECT_EQ(read->getShaderSource(), "one\ntwo");
    const osg::ref_ptr<osgDB::Options> options = new osgDB::Options("compute");
    EXPECT_EQ(osgDB::readRefShaderFile(folder.file("a.FRAG"), options)->getType(), osg::Shader::COMPUTE);
}

TEST(ShaderFiles, IncludeOthersButNotThemselves)
{
    test::TemporaryFolder folder;
    folder.write("lib/b.glsl", "b\n#pragma include c.inc");
    folder.write("lib/c.inc", "c");
    const std::string path = folder.write("a.vert", "\xEF\xBB\xBF\t# pragma include \"lib/b.glsl\"\r\na");
    EXPECT_EQ(osgDB::readRefShaderFile(path)->getShaderSource(), "b\nc\na");

    for (const auto& [name, cause] : {std::pair("../a.vert", "refers to itself"), {"none.glsl", "not found"}})
    {
        folder.write("lib/b.glsl", std::string("#pragma include ") + name);
        const std::string message = osgDB::Registry::instance()->readShader(path, nullptr).message();
        EXPECT_NE(message.find(cause), std::string::npos) << message;
    }
}

TEST(PseudoLoaders, PutAModelUnderTransforms)
{
    test::TemporaryFolder folder;
    const std::string model = folder.write("m.osg", "Group { }");
    const auto moved = [&](const char* suffix) {
        osg::Matrix matrix;
        const auto root = osgDB::readRefNodeFile(model + suffix);
        for (osg::Group* node = root->asGroup(); node->asTransform(); node = node->getChild(0)->asGroup())
            node->asTransform()->computeLocalToWorldMatrix(matrix, nullptr);
        return osg::Vec3d(1, 2, 3) * matrix;
    };
    EXPECT_EQ(moved(".2.scale.(0.5,0,-1).trans"), osg::Vec3d(2.5, 4, 5));
    EXPECT_EQ(moved(".[1,0.5,2].SCALE"), osg::Vec3d(1, 1, 6));
    EXPECT_LT((moved(".90,0,90.rot") - osg::Vec3d(3, 1, 2)).length(), 1e-9);
    EXPECT_NE(osgDB::Registry::instance()->readNode(model + ".1,2.trans", nullptr).message().find("must be like"),
              std::string::npos);
}
} // namespace smallPluginTest
