#include "support/CapturedMessages.h"

#include <osg/BlendFunc>
#include <osg/ClipPlane>
#include <osg/Depth>
#include <osg/Group>
#include <osg/Light>
#include <osg/Material>
#include <osg/PointSprite>
#include <osg/StateSet>
#include <osg/TexGen>

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

namespace stateSetTests
{
using osg::ref_ptr;
using Attribute = osg::StateAttribute;

struct UniformAction : osg::UniformCallback
{
    explicit UniformAction(std::function<void(osg::Uniform*)> action) : action(std::move(action)) {}
    void operator()(osg::Uniform* uniform, osg::NodeVisitor*) override { action(uniform); }
    std::function<void(osg::Uniform*)> action;
};

struct StateSetTest : testing::Test
{
    ref_ptr<osg::StateSet> state = new osg::StateSet, other = new osg::StateSet;
};

TEST_F(StateSetTest, KeepsOnlyOverrideBitsForAttributesAndAllBitsForModes)
{
    state->setAttributeAndModes(new osg::Depth, Attribute::ON | Attribute::OVERRIDE);
    EXPECT_EQ(state->getAttributePair(Attribute::DEPTH)->second, Attribute::OVERRIDE);
    EXPECT_EQ(state->getMode(GL_DEPTH_TEST), unsigned(Attribute::ON | Attribute::OVERRIDE));
}

TEST_F(StateSetTest, InheritRemovesAnAttributeWithItsModes)
{
    const ref_ptr<osg::Light> light = new osg::Light(3);
    state->setAttributeAndModes(light);
    state->setAttributeAndModes(light, Attribute::INHERIT);
    EXPECT_TRUE(state->getAttributeList().empty());
    EXPECT_TRUE(state->getModeList().empty());
    EXPECT_EQ(light->getNumParents(), 0u);
}

TEST_F(StateSetTest, RemovingAnotherObjectOfTheSameTypeDoesNothing)
{
    state->setAttributeAndModes(new osg::Depth);
    state->removeAttribute(ref_ptr<osg::Depth>(new osg::Depth));
    EXPECT_TRUE(state->getAttribute(Attribute::DEPTH));
}

TEST_F(StateSetTest, MisplacedStateGoesWhereItBelongs)
{
    const test::CapturedMessages messages;
    state->setAttributeAndModes(new osg::TexGen);
    state->setTextureMode(3, GL_BLEND, Attribute::ON);
    state->setMode(GL_COLOR_MATERIAL, Attribute::ON);
    EXPECT_TRUE(state->getTextureAttribute(0, Attribute::TEXGEN));
    EXPECT_EQ(state->getTextureMode(0, GL_TEXTURE_GEN_Q), Attribute::ON);
    EXPECT_EQ(state->getModeList(), (osg::StateSet::ModeList{{GL_BLEND, Attribute::ON}}));
    EXPECT_EQ(messages.size(), 3u);
}

TEST_F(StateSetTest, TextureAttributeCanHaveAGlobalMode)
{
    state->setTextureAttributeAndModes(2, new osg::PointSprite);
    EXPECT_EQ(state->getMode(GL_POINT_SPRITE), Attribute::ON);
    state->removeTextureAttribute(2, Attribute::POINTSPRITE);
    EXPECT_EQ(state->getMode(GL_POINT_SPRITE), Attribute::INHERIT);
}

TEST_F(StateSetTest, RefusesAnImpossibleTextureUnit)
{
    const test::CapturedMessages messages;
    state->setTextureAttributeAndModes(~0u, ref_ptr<osg::TexGen>(new osg::TexGen));
    EXPECT_EQ(state->getNumTextureAttributeLists(), 0u);
    EXPECT_EQ(messages.count("texture unit 4294967295"), 1);
}

TEST_F(StateSetTest, RenumberedAttributeMovesWithItsFlagsAndModes)
{
    const ref_ptr<osg::ClipPlane> plane = new osg::ClipPlane(1);
    state->setAttributeAndModes(plane, Attribute::ON | Attribute::PROTECTED);
    other->setAttribute(plane);
    plane->setClipPlaneNum(4);
    EXPECT_EQ(state->getModeList(), (osg::StateSet::ModeList{{GL_CLIP_PLANE4, Attribute::ON | Attribute::PROTECTED}}));
    EXPECT_EQ(state->getAttributePair(Attribute::CLIPPLANE, 4)->second, Attribute::PROTECTED);
    EXPECT_EQ(other->getAttribute(Attribute::CLIPPLANE, 4), plane.get());
    EXPECT_EQ(other->getAttributeList().size(), 1u);
    EXPECT_TRUE(other->getModeList().empty());
}

TEST_F(StateSetTest, MergeFollowsOverrideAndProtected)
{
    state->setMode(GL_BLEND, Attribute::ON | Attribute::OVERRIDE);
    state->setMode(GL_FOG, Attribute::ON | Attribute::OVERRIDE);
    state->setDefine("QUALITY", "1");
    other->setMode(GL_BLEND, Attribute::OFF);
    other->setMode(GL_FOG, Attribute::PROTECTED);
    other->setDefine("QUALITY", "2");
    other->setTextureAttribute(1, new osg::TexGen);
    other->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    state->merge(*other);
    EXPECT_EQ(state->getMode(GL_BLEND), unsigned(Attribute::ON | Attribute::OVERRIDE));
    EXPECT_EQ(state->getMode(GL_FOG), Attribute::PROTECTED);
    EXPECT_EQ(state->getDefinePair("QUALITY")->first, "2");
    EXPECT_EQ(state->getTextureAttribute(1, Attribute::TEXGEN)->getNumParents(), 2u);
    EXPECT_EQ(state->getBinNumber(), 10);
    EXPECT_EQ(state->getBinName(), "DepthSortedBin");
}

TEST_F(StateSetTest, DeepCopyIsEqualByContentsOnly)
{
    state->setGlobalDefaults();
    state->setTextureAttributeAndModes(1, new osg::TexGen);
    state->addUniform(new osg::Uniform("gain", 2.0f));
    const ref_ptr<osg::StateSet> shallow = new osg::StateSet(*state);
    const ref_ptr<osg::StateSet> deep = new osg::StateSet(*state, osg::CopyOp::DEEP_COPY_ALL);
    EXPECT_EQ(state->compare(*shallow), 0);
    EXPECT_EQ(state->compare(*deep, true), 0);
    EXPECT_NE(state->compare(*deep), 0);
    deep->getUniform("gain")->set(3.0f);
    EXPECT_NE(state->compare(*deep, true), 0);
    EXPECT_EQ(state->compare(*deep, true), -deep->compare(*state, true));
}

TEST_F(StateSetTest, EmptiedTextureUnitsDoNotAffectComparison)
{
    state->setTextureAttributeAndModes(5, new osg::TexGen);
    state->removeTextureAttribute(5, Attribute::TEXGEN);
    EXPECT_EQ(state->compare(*other), 0);
}

TEST_F(StateSetTest, CallbackCountsReachTheAncestorsAndComeBack)
{
    const ref_ptr<osg::Group> root = new osg::Group, child = new osg::Group;
    root->addChild(child);
    child->setStateSet(state);
    const ref_ptr<osg::Material> material = new osg::Material;
    const ref_ptr<osg::Uniform> uniform = new osg::Uniform("time", 0.0f);
    uniform->setEventCallback(new osg::UniformCallback);
    state->setAttribute(material);
    state->addUniform(uniform);
    material->setUpdateCallback(new osg::StateAttributeCallback);
    state->setUpdateCallback(new osg::StateSet::Callback);
    EXPECT_EQ(child->getNumChildrenRequiringUpdateTraversal(), 1u);
    EXPECT_EQ(root->getNumChildrenRequiringUpdateTraversal(), 1u);
    EXPECT_EQ(root->getNumChildrenRequiringEventTraversal(), 1u);

    state->setAttribute(new osg::Material);
    state->setUpdateCallback(nullptr);
    EXPECT_EQ(root->getNumChildrenRequiringUpdateTraversal(), 0u);
    state->clear();
    EXPECT_EQ(root->getNumChildrenRequiringEventTraversal(), 0u);
}

TEST_F(StateSetTest, CallbacksMayRemoveUniforms)
{
    int calls = 0;
    for (const char* name : {"a", "b"})
    {
        state->getOrCreateUniform(name, osg::Uniform::FLOAT)
            ->setUpdateCallback(new UniformAction([&](osg::Uniform* uniform) {
                state->clear();
                uniform->setUpdateCallback(nullptr);
                ++calls;
            }));
    }
    state->runUpdateCallbacks(nullptr);
    EXPECT_EQ(calls, 2);
    EXPECT_FALSE(state->requiresUpdateTraversal());
}

TEST_F(StateSetTest, CallbacksMakeItDynamic)
{
    state->getOrCreateUniform("time", osg::Uniform::FLOAT)->setUpdateCallback(new osg::UniformCallback);
    other->setGlobalDefaults();
    state->computeDataVariance();
    other->computeDataVariance();
    EXPECT_EQ(state->getDataVariance(), osg::Object::DYNAMIC);
    EXPECT_EQ(other->getDataVariance(), osg::Object::STATIC);
}

TEST_F(StateSetTest, ParentListsStayRightAmongThousandsOfParents)
{
    std::mt19937 random(7);
    const ref_ptr<osg::TexGen> shared = new osg::TexGen;
    std::vector<ref_ptr<osg::StateSet>> owners;
    for (const std::size_t target : {2000, 50, 700, 300, 900, 0})
    {
        while (owners.size() < target)
        {
            owners.emplace_back(new osg::StateSet);
            for (const unsigned unit : {0, 1}) owners.back()->setTextureAttribute(unit, shared);
        }
        std::shuffle(owners.begin(), owners.end(), random);
        owners.resize(target);

        Attribute::ParentList expected, actual = shared->getParents();
        for (const auto& owner : owners) expected.insert(expected.end(), 2, owner.get());
        std::sort(expected.begin(), expected.end());
        std::sort(actual.begin(), actual.end());
        ASSERT_EQ(actual, expected);
    }
}
} // namespace stateSetTests
