#include "osg/pipeline/FixedFunctionState.h"
#include "support/CapturedMessages.h"

#include <osg/BlendFunci>
#include <osg/Capability>
#include <osg/ClipPlane>
#include <osg/Hint>
#include <osg/Light>
#include <osg/Material>
#include <osg/PolygonStipple>
#include <osg/State>
#include <osg/StencilTwoSided>
#include <osg/TexEnvCombine>
#include <osg/TexGen>
#include <osg/ViewportIndexed>

#include <gtest/gtest.h>

namespace attributeTests
{
using osg::ref_ptr;
using osg::Vec3;
using osg::Vec4;

/// The change must show in comparisons and survive cloning.
template<class T, class Change> void expectValueSemantics(Change change)
{
    const ref_ptr<T> plain = new T, changed = new T;
    EXPECT_EQ(plain->compare(*changed), 0) << plain->className();
    change(*changed);
    EXPECT_NE(plain->compare(*changed), 0) << plain->className();
    EXPECT_EQ(plain->compare(*changed), -changed->compare(*plain)) << plain->className();
    EXPECT_EQ(ref_ptr<T>(osg::clone(changed.get()))->compare(*changed), 0) << plain->className();
}

TEST(AttributeTest, ComparesAndClonesByValue)
{
    const GLubyte blank[128] = {};
    expectValueSemantics<osg::Material>([](auto& it) { it.setShininess(osg::Material::BACK, 4); });
    expectValueSemantics<osg::Light>([](auto& it) { it.setSpotCutoff(30); });
    expectValueSemantics<osg::TexEnvCombine>([](auto& it) { it.setSource2_Alpha(GL_TEXTURE3); });
    expectValueSemantics<osg::TexGen>([](auto& it) { it.setPlanesFromMatrix(osg::Matrixd::scale(1, 1, 2)); });
    expectValueSemantics<osg::PolygonStipple>([&](auto& it) { it.setMask(blank); });
    expectValueSemantics<osg::StencilTwoSided>([](auto& it) { it.setWriteMask(osg::StencilTwoSided::BACK, 1); });
    expectValueSemantics<osg::BlendFunci>([](auto& it) { it.setSourceAlpha(GL_ONE); });
    expectValueSemantics<osg::ViewportIndexed>([](auto& it) { it.setIndex(2); });
    expectValueSemantics<osg::Enablei>([](auto& it) { it.setCapability(GL_BLEND); });
}

TEST(AttributeTest, BlankCloneKeepsTheSlot)
{
    for (const ref_ptr<osg::StateAttribute>& original : std::initializer_list<ref_ptr<osg::StateAttribute>>{
             new osg::Light(5), new osg::ClipPlane(3), new osg::Hint(GL_FOG_HINT, GL_NICEST),
             new osg::BlendFunci(2, GL_ONE, GL_ONE)})
    {
        const ref_ptr<osg::StateAttribute> blank = osg::cloneType(original.get());
        EXPECT_EQ(blank->getTypeMemberPair(), original->getTypeMemberPair()) << original->className();
    }
}

TEST(AttributeTest, WindowMatrixMapsTheUnitCubeToTheViewport)
{
    const ref_ptr<osg::Viewport> viewport = new osg::Viewport(10, 20, 100, 50);
    EXPECT_EQ(Vec3(-1, -1, -1) * viewport->computeWindowMatrix(), Vec3(10, 20, 0));
    EXPECT_EQ(Vec3(1, 1, 1) * viewport->computeWindowMatrix(), Vec3(110, 70, 1));
}

/// There is no context, so these also show that the attributes make no OpenGL calls.
struct FixedAttributeTest : testing::Test
{
    FixedAttributeTest()
    {
        state->applyModelViewMatrix(osg::Matrix::scale(2, 2, 2) * osg::Matrix::translate(0, 0, -10));
    }

    ref_ptr<osg::State> state = new osg::State;
    const osg::pipeline::FixedFunctionState& fixedFunction = state->getFixedFunctionState();
};

TEST_F(FixedAttributeTest, LightIsStoredAndCapturedInEyeSpace)
{
    const ref_ptr<osg::Light> light = new osg::Light(2), captured = new osg::Light(2);
    light->setPosition(Vec4(1, 0, 0, 1));
    light->apply(*state);
    EXPECT_EQ(fixedFunction.light(2).position, Vec4(2, 0, -10, 1));
    captured->captureLightState();
    EXPECT_EQ(captured->getDirection(), Vec3(0, 0, -2));
}

TEST_F(FixedAttributeTest, ClipPlaneIsStoredInEyeSpace)
{
    ref_ptr<osg::ClipPlane>(new osg::ClipPlane(5, 0, 0, 1, -1))->apply(*state);
    EXPECT_EQ(fixedFunction.clipPlane(5), Vec4(0, 0, 0.5f, 4));
}

TEST_F(FixedAttributeTest, SphereMapLeavesRAndQAsTheyWere)
{
    const ref_ptr<osg::TexGen> generator = new osg::TexGen;
    generator->apply(*state);
    generator->setMode(osg::TexGen::SPHERE_MAP);
    generator->apply(*state);
    EXPECT_EQ(fixedFunction.unit(0).generation.modes,
              (std::array<GLenum, 4>{GL_SPHERE_MAP, GL_SPHERE_MAP, GL_OBJECT_LINEAR, GL_OBJECT_LINEAR}));
}

TEST_F(FixedAttributeTest, IllegalValuesAreReportedOnceAndChangeNothing)
{
    const test::CapturedMessages messages;
    const ref_ptr<osg::Light> wide = new osg::Light(1), ninth = new osg::Light(8);
    wide->setSpotCutoff(120);
    const ref_ptr<osg::TexEnvCombine> combine = new osg::TexEnvCombine;
    combine->setOperand0_Alpha(GL_SRC_COLOR);
    for (int frame = 0; frame < 2; ++frame)
    {
        wide->apply(*state);
        ninth->apply(*state);
        combine->apply(*state);
    }
    EXPECT_EQ(fixedFunction.light(1).spotCutoff, 180);
    EXPECT_EQ(fixedFunction.unit(0).environment.alpha.operands[0], GLenum(GL_SRC_ALPHA));
    EXPECT_EQ(messages.size(), 3u);
    EXPECT_TRUE(messages.contains("Light is ignored for light 8"));
}
} // namespace attributeTests
