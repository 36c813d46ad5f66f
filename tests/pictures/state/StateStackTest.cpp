#include "support/Canvas.h"

#include <osg/Depth>

namespace state_test
{
using Attribute = osg::StateAttribute;

class StateStackTest : public test::CanvasTest
{
protected:
    osg::StateSet* withMode(GLenum mode, unsigned value)
    {
        sets.emplace_back(new osg::StateSet)->setMode(mode, value);
        return sets.back().get();
    }

    osg::State& state = canvas.state();
    std::vector<osg::ref_ptr<osg::StateSet>> sets;
};
TEST_ON_ALL_PROFILES(StateStackTest);

TEST_P(StateStackTest, OverrideWinsUntilAProtectedEntryEndsIt)
{
    const auto pushed = [&](unsigned value) {
        state.pushStateSet(withMode(GL_BLEND, value));
        state.apply();
        return glIsEnabled(GL_BLEND) == GL_TRUE;
    };
    EXPECT_TRUE(pushed(Attribute::ON | Attribute::OVERRIDE));
    EXPECT_TRUE(pushed(Attribute::OFF));
    EXPECT_FALSE(pushed(Attribute::OFF | Attribute::PROTECTED));
    EXPECT_TRUE(pushed(Attribute::ON));
    state.popAllStateSets();
    state.apply();
    EXPECT_FALSE(glIsEnabled(GL_BLEND));
}

TEST_P(StateStackTest, InsertingAndRemovingKeepWhatIsAbove)
{
    state.pushStateSet(withMode(GL_BLEND, Attribute::OFF));
    state.insertStateSet(0, withMode(GL_BLEND, Attribute::ON | Attribute::OVERRIDE));
    state.apply();
    EXPECT_TRUE(glIsEnabled(GL_BLEND));
    state.removeStateSet(0);
    state.apply();
    EXPECT_FALSE(glIsEnabled(GL_BLEND));
    EXPECT_EQ(state.getStateSetStack(), osg::State::StateSetStack{sets[0].get()});
    state.popAllStateSets();
}

TEST_P(StateStackTest, AnAttributeIsAppliedOnceAndADefaultFollowsIt)
{
    struct CountingDepth : osg::Depth
    {
        void apply(osg::State& to) const override
        {
            ++applications;
            Depth::apply(to);
        }
        mutable int applications = 0;
    };
    auto* depth = new CountingDepth;
    depth->setFunction(osg::Depth::GREATER);
    for (int i = 0; i < 2; ++i)
    {
        withMode(GL_DEPTH_TEST, Attribute::ON)->setAttribute(depth);
        state.apply(sets.back().get());
    }
    EXPECT_EQ(depth->applications, 1);
    state.apply();
    GLint function = 0;
    glGetIntegerv(GL_DEPTH_FUNC, &function);
    EXPECT_EQ(function, GL_LESS);
}

TEST_P(StateStackTest, WhatTheApplicationReportsIsPutRightAtTheNextApply)
{
    state.apply(withMode(GL_CULL_FACE, Attribute::OFF));
    glEnable(GL_CULL_FACE);
    state.haveAppliedMode(GL_CULL_FACE);
    const osg::ref_ptr<osg::Depth> depth = new osg::Depth(osg::Depth::NEVER);
    depth->apply(state);
    state.haveAppliedAttribute(depth.get());
    state.apply();
    EXPECT_FALSE(glIsEnabled(GL_CULL_FACE));
    EXPECT_NE(state.getLastAppliedAttribute(Attribute::DEPTH), depth.get());
}

TEST_P(StateStackTest, ModesThatTheProfileLacksGiveNoError)
{
    for (const GLenum mode :
         {GL_LIGHTING, GL_AUTO_NORMAL, GL_LINE_SMOOTH, GL_MULTISAMPLE, GL_POINT_SPRITE, GL_ALPHA_TEST})
        state.apply(withMode(mode, Attribute::ON));
    state.apply();
    EXPECT_EQ(glGetError(), GLenum(GL_NO_ERROR));
}

TEST_P(StateStackTest, ADefineIsVisibleUnlessTurnedOff)
{
    osg::StateSet* outer = withMode(GL_BLEND, Attribute::OFF);
    outer->setDefine("A");
    outer->setDefine("F", "(x) x");
    outer->setDefine("N", "3");
    state.pushStateSet(outer);
    EXPECT_EQ(state.getDefineString({"F", "N", "MISSING"}), "#define F(x) x\n#define N 3\n");
    osg::StateSet* inner = withMode(GL_BLEND, Attribute::OFF);
    inner->setDefine("A", Attribute::OFF);
    EXPECT_TRUE(state.supportsShaderRequirement("A"));
    state.pushStateSet(inner);
    EXPECT_FALSE(state.supportsShaderRequirement("A"));
    state.popAllStateSets();
}

TEST_P(StateStackTest, AProgramGetsItsMatricesInputsAndInheritedUniforms)
{
    const std::string version =
        GetParam() == test::Profile::Es3 ? "#version 300 es\nprecision highp float;\n" : "#version 330\n";
    auto* program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, version + R"(
        in vec4 osg_Vertex, osg_Color;
        uniform mat4 osg_ModelViewProjectionMatrix;
        out vec4 shade;
        void main() { shade = osg_Color; gl_Position = osg_ModelViewProjectionMatrix * osg_Vertex; })"));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, version + R"(
        in vec4 shade;
        uniform float gain;
        out vec4 result;
        void main() { result = shade * gain; })"));
    state.setUseModelViewAndProjectionUniforms(true);
    state.setUseVertexAttributeAliasing(true);

    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->getOrCreateStateSet()->setAttribute(program);
    root->getStateSet()->addUniform(new osg::Uniform("gain", 0.5f));
    for (const float x : {-2.0f, 2.0f}) root->addChild(test::makeQuad(osg::Vec4(1, 0.5f, 0, 1), 1, osg::Vec3(x, 0, 0)));
    root->getChild(0)->getOrCreateStateSet()->addUniform(new osg::Uniform("gain", 1.0f));
    canvas.draw(root.get());
    EXPECT_PIXEL(canvas, 16, 32, osg::Vec3(1, 0.5f, 0));
    EXPECT_PIXEL(canvas, 32, 32, test::background);
    EXPECT_PIXEL(canvas, 48, 32, osg::Vec3(0.5f, 0.25f, 0));
}
} // namespace state_test
