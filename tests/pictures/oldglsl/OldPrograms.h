#pragma once

#include "../fixedfunction/Swatch.h"
#include "support/CapturedMessages.h"

#include <osg/Program>

namespace oldGlslTests
{
using namespace fixedFunctionTests;
using osg::Shader;
using test::Profile;

inline const Vec3 red(1, 0, 0), green(0, 1, 0), blue(0, 0, 1), white(1, 1, 1);
inline const std::string plainVertex = "void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color; }";
inline const std::string plainFragment = "void main() { gl_FragColor = gl_Color; }";

/// An empty source leaves its stage to fixed function.
inline ref_ptr<osg::Program> programOf(const std::string& vertex, const std::string& fragment)
{
    ref_ptr<osg::Program> program = new osg::Program;
    if (!vertex.empty()) program->addShader(new Shader(Shader::VERTEX, vertex));
    if (!fragment.empty()) program->addShader(new Shader(Shader::FRAGMENT, fragment));
    return program;
}

/// A white quad that fills the canvas. A test fails if it leaves a message unread.
class ProgramTest : public test::CanvasTest
{
protected:
    void TearDown() override { EXPECT_TRUE(messages.empty()) << messages.text(); }

    osg::StateSet& state() const { return swatch.state(); }
    osg::Program& use(const std::string& vertex, const std::string& fragment)
    {
        const ref_ptr<osg::Program> program = programOf(vertex, fragment);
        state().setAttribute(program.get());
        return *program;
    }
    void setColor(const Vec4& color) const
    {
        swatch.quad->setColorArray(new osg::Vec4Array(1, &color), osg::Array::BIND_OVERALL);
    }

    void draw() { canvas.draw(swatch.root.get()); }
    testing::AssertionResult shows(const Vec3& color, int x = 32, int y = 32)
    {
        draw();
        return test::pixelIs(canvas, x, y, color);
    }

    /// Draws the scene here and on a compatibility context, whose driver has old GLSL built in.
    testing::AssertionResult matchesCompatibility()
    {
        draw();
        std::vector<osg::Vec4ub> expected;
        {
            test::Canvas reference(Profile::Compat);
            reference.draw(swatch.root.get());
            expected = reference.pixels();
        }
        canvas.context().makeCurrent();
        if (std::ranges::count(expected, osg::Vec4ub(0, 0, 102, 255)) == std::ssize(expected))
            return testing::AssertionFailure() << "nothing is drawn";
        for (int i = 0; i < std::ssize(expected); ++i)
        {
            const Vec4 color = Vec4(expected[i].r(), expected[i].g(), expected[i].b(), expected[i].a()) / 255;
            if (auto result = test::pixelIs(canvas, i % canvas.size(), i / canvas.size(), color); !result)
                return result;
        }
        return testing::AssertionSuccess();
    }

    test::CapturedMessages messages;
    Swatch swatch = unlitSwatch();
};
} // namespace oldGlslTests
