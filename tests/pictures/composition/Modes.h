#pragma once

#include "support/Canvas.h"
#include "support/CapturedMessages.h"

#include <osg/ShaderGenerator>
#include <osg/ShaderMode>

namespace composition_test
{
constexpr osg::Shader::Type vertex = osg::Shader::VERTEX, fragment = osg::Shader::FRAGMENT;
inline const osg::Vec3 purple(1, 0, 1);

/// A mode that changes `color` in the fragment stage.
inline osg::ref_ptr<osg::ShaderMode> colorMode(const std::string& name, const std::string& code, float position = 1)
{
    osg::ref_ptr<osg::ShaderMode> mode = new osg::ShaderMode(name);
    mode->addInput("vec4", "color");
    mode->addOutput("vec4", "color");
    mode->setPosition(position);
    mode->addCode(fragment, osg::Shader::MAIN, code);
    return mode;
}

inline osg::ref_ptr<osg::ShaderMode> modeFrom(const std::string& name, const std::string& source)
{
    osg::ref_ptr<osg::ShaderMode> mode = new osg::ShaderMode(name);
    EXPECT_TRUE(mode->addSource(source));
    return mode;
}

inline void attach(osg::Node& node, const osg::ref_ptr<osg::ShaderComponent>& component, unsigned flags = 0)
{
    node.getOrCreateStateSet()->setAttribute(new osg::ShaderAttribute(component), flags);
}

/// An unlit quad of colour (0.2, 0.4, 0.6) under a group.
class ComposedQuad : public test::CanvasTest
{
protected:
    ComposedQuad()
    {
        root->addChild(quad);
        root->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    }

    testing::AssertionResult shows(const osg::Vec3& color, int x = 32, int y = 32)
    {
        canvas.draw(root.get());
        return test::pixelIs(canvas, x, y, color);
    }
    osg::ShaderComposer& composer() { return *canvas.state().getShaderComposer(); }
    /// Messages are given once in a process, so each profile needs names of its own.
    std::string named(const std::string& name) const { return name + '-' + test::nameOf(GetParam()); }

    const osg::Vec3 plain{0.2f, 0.4f, 0.6f};
    osg::ref_ptr<osg::Group> root = new osg::Group;
    osg::ref_ptr<osg::Geometry> quad = test::makeQuad(osg::Vec4(plain, 1));
};
} // namespace composition_test
