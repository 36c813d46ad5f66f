// Skinning and morphing as the CPU sees them. Each test runs with the software and with the hardware transforms.
#include "Figures.h"

#include <osg/KdTree>
#include <osgUtil/CullVisitor>
#include <osgUtil/SceneView>

#include <random>

namespace animationTests
{
using AnimationPosing = testing::TestWithParam<bool>;
INSTANTIATE_TEST_SUITE_P(InShaders, AnimationPosing, testing::Bool());

Vec3 posedVertex(const DeformedGeometry& mesh, unsigned index) { return verticesOf(mesh.getPosedGeometry())[index]; }

void expectWithinBound(const DeformedGeometry& mesh)
{
    for (const Vec3& vertex : verticesOf(mesh.getPosedGeometry()))
        EXPECT_TRUE(mesh.getBoundingBox().contains(vertex, 1e-4f));
}

TEST_P(AnimationPosing, BlendsRandomBonesByTheFormula)
{
    std::mt19937 dice(7);
    const auto number = [&] { return float(dice() % 2000) / 1000 - 1; };
    const auto matrix = [&] {
        return osg::Matrix::scale(1.5f + number(), 1, 1) * osg::Matrix::rotate(3 * number(), number(), number(), 1) *
               osg::Matrix::translate(number(), number(), number());
    };
    const Arm arm(GetParam());
    const ref_ptr<osg::MatrixTransform> frame = new osg::MatrixTransform(matrix());
    arm.skeleton->setMatrix(matrix());
    arm.skeleton->replaceChild(arm.geode, frame);
    frame->addChild(arm.geode);
    arm.rig->getInfluenceMap()->clear();

    std::vector<osg::Vec4d> sums(14);
    std::vector<Vec3> normalSums(14);
    for (int i = 0; i < 9; ++i)
    {
        auto* bone = new Bone(std::to_string(i));
        bone->setMatrixInSkeletonSpace(matrix());
        bone->setInvBindMatrixInSkeletonSpace(matrix());
        arm.upper->addChild(bone);
        const osg::Matrix change = frame->getMatrix() * bone->getInvBindMatrixInSkeletonSpace() *
                                   bone->getMatrixInSkeletonSpace() * frame->getInverseMatrix();
        for (unsigned vertex = 0; vertex < 14; vertex += i == 0 ? 1 : 1 + dice() % 3)
        {
            const float weight = 1.1f + number();
            arm.influence(bone->getName()).emplace_back(vertex, weight);
            sums[vertex] += osg::Vec4d(verticesOf(*arm.rig->getSourceGeometry())[vertex], 1) * change * weight;
            normalSums[vertex] += osg::Matrix::transform3x3(osg::Z_AXIS, change) * weight;
        }
    }
    updateAt(*arm.root);
    for (unsigned i = 0; i < 14; ++i)
    {
        EXPECT_CLOSE(posedVertex(*arm.rig, i), osg::Vec3d(sums[i].x(), sums[i].y(), sums[i].z()) / sums[i].w(), 1e-4);
        EXPECT_CLOSE(normalsOf(arm.rig->getPosedGeometry())[i], normalSums[i] / float(sums[i].w()), 1e-4);
    }
    expectWithinBound(*arm.rig);
}

TEST_P(AnimationPosing, PicksAndBoundsFollowThePose)
{
    const Arm arm(GetParam());
    arm.rig->copyFrom(*arm.rig->getSourceGeometry());
    const ref_ptr<osg::KdTreeBuilder> builder = new osg::KdTreeBuilder;
    arm.root->accept(*builder);
    updateAt(*arm.root);
    EXPECT_TRUE(isPickedAt(*arm.root, 2.5f, 0));

    arm.bend();
    updateAt(*arm.root);
    EXPECT_FALSE(isPickedAt(*arm.root, 2.5f, 0));
    EXPECT_TRUE(isPickedAt(*arm.root, 0, 2.5f));
    EXPECT_CLOSE(arm.rig->getBoundingBox()._max, Vec3(0.5f, 3, 0));
    EXPECT_CLOSE(verticesOf(*arm.rig)[12], GetParam() ? Vec3(3, 0.5f, 0) : Vec3(-0.5f, 3, 0));
    EXPECT_EQ(verticesOf(*arm.rig->getSourceGeometry())[12], Vec3(3, 0.5f, 0));
}

TEST_P(AnimationPosing, ReportsBadWeightsAndLeavesTheirVerticesAtRest)
{
    const test::CapturedMessages messages;
    const Arm arm(GetParam());
    arm.rig->setName(GetParam() ? "hard" : "soft");
    arm.influence("lower").back() = {4000000000u, 1};
    arm.influence("lower")[6].second = NAN;
    arm.influence("tail").emplace_back(13, 1);
    arm.bend();
    for (int frame = 0; frame < 3; ++frame) updateAt(*arm.root);
    EXPECT_EQ(posedVertex(*arm.rig, 12), Vec3(3, 0.5f, 0));
    EXPECT_EQ(posedVertex(*arm.rig, 13), Vec3(3, -0.5f, 0));
    EXPECT_EQ(messages.count("the bone \"tail\": the skeleton has none of that name"), 1);
    EXPECT_EQ(messages.count("the bone \"lower\": the source has only 14 vertices"), 1);
}

TEST_P(AnimationPosing, FollowsEditsToTheSourceAndTheWeights)
{
    const Arm arm(GetParam());
    arm.bend();
    updateAt(*arm.root);
    osg::Vec3Array& rest = verticesOf(*arm.rig->getSourceGeometry());
    rest[12].x() = 5;
    rest.dirty();
    updateAt(*arm.root);
    EXPECT_CLOSE(posedVertex(*arm.rig, 12), Vec3(-0.5f, 5, 0));
    expectWithinBound(*arm.rig);

    rest.push_back({7, 0, 0});
    updateAt(*arm.root);
    EXPECT_CLOSE(posedVertex(*arm.rig, 14), Vec3(7, 0, 0));
    arm.influence("lower").emplace_back(14, 1);
    arm.rig->buildVertexInfluenceSet();
    updateAt(*arm.root);
    EXPECT_CLOSE(posedVertex(*arm.rig, 14), Vec3(0, 7, 0));
}

TEST_P(AnimationPosing, ChangesOverToTheOtherTransform)
{
    const ref_ptr<MorphGeometry> morph = makeMorph(GetParam());
    const Arm arm(GetParam(), morph);
    arm.bend();
    morph->setWeight(1, 1);
    updateAt(*arm.root);
    arm.rig->setRigTransformImplementation(GetParam() ? static_cast<RigTransform*>(new RigTransformSoftware)
                                                      : new RigTransformHardware);
    updateAt(*arm.root);
    EXPECT_CLOSE(posedVertex(*arm.rig, 12), Vec3(-0.5f, 4, 0));
    morph->setMorphTransformImplementation(GetParam() ? static_cast<MorphTransform*>(new MorphTransformSoftware)
                                                      : new MorphTransformHardware);
    updateAt(*arm.root);
    EXPECT_CLOSE(posedVertex(*arm.rig, 12), Vec3(-0.5f, 4, 0));
    expectWithinBound(*arm.rig);
}

TEST_P(AnimationPosing, PosesARigWithTheCallbacksOfAnOldFile)
{
    const Arm arm(GetParam());
    arm.rig->setUpdateCallback(new osg::DrawableUpdateCallback);
    arm.rig->setComputeBoundingBoxCallback(new osg::Drawable::ComputeBoundingBoxCallback);
    arm.bend();
    updateAt(*arm.root);
    EXPECT_TRUE(isPickedAt(*arm.root, 0, 2.5f));
}

TEST_P(AnimationPosing, MorphsByBothMethods)
{
    const ref_ptr<MorphGeometry> morph = makeMorph(GetParam());
    morph->setWeight(0, 0.5f);
    morph->setWeight(1, -2);
    updateAt(*morph);
    EXPECT_CLOSE(posedVertex(*morph, 0), Vec3(-5, 1.5f, 0));
    EXPECT_CLOSE(normalsOf(morph->getPosedGeometry())[0], Vec3(1, 0, 1) / std::sqrt(2.0f));
    expectWithinBound(*morph);

    morph->setMethod(MorphGeometry::RELATIVE);
    morph->setMorphNormals(false);
    updateAt(*morph);
    EXPECT_CLOSE(posedVertex(*morph, 0), Vec3(-3 - 1.5f + 4, 0.5f + 1.25f - 1, 0));
    EXPECT_EQ(normalsOf(morph->getPosedGeometry())[0], osg::Z_AXIS);
    expectWithinBound(*morph);
}

TEST_P(AnimationPosing, ReportsATargetThatIsTooShort)
{
    const test::CapturedMessages messages;
    const ref_ptr<MorphGeometry> morph = makeMorph(GetParam());
    morph->setName(GetParam() ? "hard" : "soft");
    verticesOf(*morph->getMorphTarget(0).getGeometry()).resize(3);
    morph->setWeight(0, 1);
    morph->addMorphTarget(nullptr);
    updateAt(*morph);
    EXPECT_EQ(posedVertex(*morph, 0), Vec3(-3, 0.5f, 0));
    EXPECT_EQ(messages.count("which has no Vec3Array of 14 vertices"), 2);
}

TEST_P(AnimationPosing, DrivesOnlyTheMorphWeightsThatHaveChannels)
{
    const ref_ptr<MorphGeometry> morph = makeMorph(GetParam());
    morph->setWeight(1, 1);
    const Arm arm(GetParam(), morph);
    auto* callback = new UpdateMorph("face");
    callback->addTarget("smile");
    arm.geode->setUpdateCallback(callback);
    playOn(*arm.root, animationOf({channelOf<FloatLinearChannel>("smile", "0", {0, 1})}));
    updateAt(*arm.root, 0.5);
    EXPECT_CLOSE(posedVertex(*arm.rig, 0), Vec3(-2, 1.5f, 0));
}

TEST(AnimationSkinning, PosesFurtherArrays)
{
    const Arm arm;
    arm.bend();
    updateAt(*arm.root);
    auto& transform = *static_cast<RigTransformSoftware*>(arm.rig->getRigTransformImplementation());
    std::vector<Vec3> tangents(14, osg::X_AXIS), posed(14);
    transform.computeNormal(osg::Matrix(), osg::Matrix(), tangents.data(), posed.data());
    EXPECT_CLOSE(posed[0], osg::X_AXIS);
    EXPECT_CLOSE(posed[6], Vec3(0.5f, 0.5f, 0));
    EXPECT_CLOSE(posed[13], osg::Y_AXIS);
}

TEST(AnimationSkinning, MovesWhatIsAttachedToABone)
{
    struct Counter : osg::NodeCallback
    {
        void operator()(osg::Node*, osg::NodeVisitor*) override { ++count; }
        int count = 0;
    };
    const Arm arm;
    const ref_ptr<osgUtil::SceneView> view = new osgUtil::SceneView;
    view->setDefaults();
    view->setViewport(0, 0, 8, 8);
    view->setFrameStamp(new osg::FrameStamp);
    view->setSceneData(arm.root.get());
    view->setViewMatrixAsLookAt({0, 0, 20}, {}, osg::Y_AXIS);
    view->update();
    view->cull();

    // Cull passes over bare bones, and has to notice when they no longer are.
    const ref_ptr<Counter> counter = new Counter;
    arm.lower->setCullCallback(counter.get());
    view->update();
    view->cull();
    EXPECT_EQ(counter->count, 1);

    arm.lower->addChild(makeBand({20, 0, 0}));
    arm.root->getBound();
    arm.bend();
    view->update();
    EXPECT_TRUE(isPickedAt(*arm.root, 0, 21));
}

TEST(AnimationSkinning, TrimsWeightsAndBones)
{
    const Arm arm;
    arm.lower->addChild(new Bone("unused"));
    arm.influence("lower").front().second = 3;
    VertexInfluenceMap& map = *arm.rig->getInfluenceMap();
    std::vector<VertexInfluenceMap::VertexGroup> groups;
    map.computeMinimalVertexGroupList(groups, 14);
    EXPECT_EQ(groups.size(), 4u);

    map.cullInfluenceCountPerVertex(1);
    std::vector<BoneWeightList> perVertex;
    map.computePerVertexInfluenceList(perVertex, 14);
    EXPECT_EQ(perVertex[6], (BoneWeightList{{"lower", 1}}));
    map.removeUnexpressedBones(*arm.skeleton);
    EXPECT_EQ(arm.upper->getNumChildren(), 1u);
    EXPECT_EQ(arm.lower->getNumChildren(), 0u);
}
} // namespace animationTests
