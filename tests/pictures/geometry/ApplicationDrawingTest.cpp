#include "Squares.h"

#include <osg/Program>
#include <osg/VertexAttribDivisor>

#include <functional>

namespace applicationDrawingTest
{
using namespace osg;
using namespace squares;

/// Draws the left half as a plain red Geometry, and then runs the application's code.
class ApplicationDrawing : public test::CanvasTest
{
protected:
    using Code = std::function<void(State&)>;

    struct Custom : Drawable
    {
        void drawImplementation(RenderInfo& info) const override { code(*info.getState()); }
        Code code;
    };

    testing::AssertionResult paintsTheRightHalfGreen(const Code& code)
    {
        const ref_ptr<Geometry> left = makeHalves();
        left->setUseDisplayList(false);
        left->addPrimitiveSet(new DrawArrays(GL_QUADS, 0, 4));
        const ref_ptr<Custom> custom = new Custom;
        custom->code = code;
        custom->setStateSet(left->getStateSet());
        custom->setInitialBound(BoundingBox(0, -4, 0, 4, 4, 0));

        const ref_ptr<Group> scene = new Group;
        scene->addChild(left);
        scene->addChild(custom);
        // The second frame shows whether the code has disturbed the Geometry.
        canvas.draw(scene.get());
        canvas.draw(scene.get());
        return halvesAre(canvas, red, green);
    }

    static constexpr float corners[] = {0, -4, 4, -4, 4, 4, 0, 4};
};
TEST_ON_ALL_PROFILES(ApplicationDrawing);

TEST_P(ApplicationDrawing, ClientPointersReachOpenGL)
{
    EXPECT_TRUE(paintsTheRightHalfGreen([](State& state) {
        state.Color(0, 1, 0);
        state.setVertexPointer(2, GL_FLOAT, 0, corners);
        state.drawQuads(0, 4);
    }));
}

TEST_P(ApplicationDrawing, InterleavedArraysAndClientIndicesReachOpenGL)
{
    EXPECT_TRUE(paintsTheRightHalfGreen([](State& state) {
        const float data[] = {0, 1, 0, 0, -4, 0, 0, 1, 0, 4, -4, 0, 0, 1, 0, 0, 4, 0, 0, 1, 0, 4, 4, 0};
        const GLubyte indices[] = {0, 1, 2, 3};
        state.setInterleavedArrays(GL_C3F_V3F, 0, data);
        state.glDrawElements(GL_TRIANGLE_STRIP, 4, GL_UNSIGNED_BYTE, indices);
    }));
}

TEST_P(ApplicationDrawing, QuadsAreDrawnFromAnElementBufferObject)
{
    const ref_ptr<Geometry> source = makeHalves();
    const GLushort indices[] = {0, 1, 2, 3, 4, 5, 6, 7};
    source->addPrimitiveSet(new DrawElementsUShort(GL_QUADS, 8, indices));
    EXPECT_TRUE(paintsTheRightHalfGreen([&](State& state) {
        state.Color(0, 1, 0);
        state.setVertexPointer(source->getVertexArray());
        state.bindElementBufferObject(source->getPrimitiveSet(0)->getOrCreateGLBufferObject(state.getContextID()));
        state.glDrawElements(GL_QUADS, 4, GL_UNSIGNED_SHORT, reinterpret_cast<const void*>(4 * sizeof(GLushort)));
    }));
}

TEST_P(ApplicationDrawing, APrimitiveSetSubclassDrawsItself)
{
    struct Shifted : DrawArrays
    {
        Shifted() : DrawArrays(GL_QUADS, 0, 8) {}
        void draw(State& state, bool) const override { state.drawQuads(4, 4); }
    };
    const ref_ptr<Geometry> geometry = makeHalves();
    geometry->addPrimitiveSet(new Shifted);
    canvas.draw(geometry.get());
    EXPECT_TRUE(halvesAre(canvas, test::background, red));
}

TEST_P(ApplicationDrawing, RawOpenGLWorksOnCompatibility)
{
    if (!canvas.state().get<GLExtensions>()->isCompatibilityProfile) GTEST_SKIP();
    EXPECT_TRUE(paintsTheRightHalfGreen([](State&) {
        glColor3f(0, 1, 0);
        glEnableClientState(GL_VERTEX_ARRAY);
        glVertexPointer(2, GL_FLOAT, 0, corners);
        glDrawArrays(GL_QUADS, 0, 4);
        glDisableClientState(GL_VERTEX_ARRAY);
    }));
}

TEST_P(ApplicationDrawing, InstancesTakeTheirOwnAttributes)
{
    const std::string version = canvas.state().get<GLExtensions>()->isEsProfile
                                    ? "#version 300 es\nprecision highp float;\n"
                                    : "#version 330\n";
    auto* program = new Program;
    program->addShader(new Shader(
        Shader::VERTEX,
        version +
            "layout(location = 0) in vec4 position; layout(location = 6) in vec3 tint; out vec3 color;\n"
            "void main() { color = tint; gl_Position = vec4(position.xy / 4.0 + vec2(gl_InstanceID, 0), 0, 1); }"));
    program->addShader(new Shader(
        Shader::FRAGMENT, version + "in vec3 color; out vec4 result; void main() { result = vec4(color, 1); }"));

    const ref_ptr<Geometry> geometry = makeHalves();
    geometry->getStateSet()->setAttribute(program);
    geometry->getStateSet()->setAttribute(new VertexAttribDivisor(6, 1));
    geometry->setVertexAttribArray(6, arrayOf<Vec3Array>({green, blue}), Array::BIND_PER_VERTEX);
    geometry->addPrimitiveSet(new DrawArrays(GL_QUADS, 0, 4, 2));
    canvas.draw(geometry.get());
    EXPECT_TRUE(halvesAre(canvas, green, blue));
}

} // namespace applicationDrawingTest
