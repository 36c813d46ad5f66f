#include "ModelFiles.h"

#include "support/Canvas.h"

#include <osgAnimation/BasicAnimationManager>
#include <osgDB/ReadFile>
#include <osgUtil/Optimizer>
#include <osgUtil/UpdateVisitor>

namespace test::models
{
namespace
{
using ModelAnimation = ModelTest;
using SkinnedPictures = CanvasTest;
TEST_ON_ALL_PROFILES(SkinnedPictures);

const std::string playing = "noRotation playAnimation";
const osg::Vec3 restingBase(0.5f, 0, 0), restingApex(0, 1.25f, 0.75f);

Contents poseAt(const osg::ref_ptr<osg::Node>& scene, double time)
{
    osgUtil::UpdateVisitor update;
    const osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    stamp->setSimulationTime(time);
    update.setFrameStamp(stamp.get());
    scene->accept(update);
    return Contents(scene);
}

/// `output` is the accessor with the values, for the seconds 1 and 3.
std::string animationOf(Gltf& file, int node, const std::string& path, int output, const std::string& kind = "LINEAR")
{
    using std::to_string;
    return R"({"name":"wave","samplers":[{"input":)" + to_string(file.addFloats("SCALAR", {1, 3})) + R"(,"output":)" +
           to_string(output) + R"(,"interpolation":")" + kind + R"("}],"channels":[{"sampler":0,"target":{"node":)" +
           to_string(node) + R"(,"path":")" + path + "\"}}]}";
}

/// The triangle, with one animation of its node.
std::string animatedGltf(Gltf& file, const std::string& path, int output, const std::string& kind,
                         const std::string& primitive = "}")
{
    return file.triangle(primitive, R"(,"animations":[)" + animationOf(file, 0, path, output, kind) + ']');
}

/// The base follows the hip, and the apex the knee at (0, 1, 0), which turns a right angle about Z in the first second.
/// A second skin binds the same knee one unit further along X. The skins' own nodes are far away.
std::string skinnedGltf(const std::string& targets = "")
{
    Gltf file;
    file.addJoints({0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0});
    file.addFloats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    for (const float x : {0.0f, -1.0f})
        file.addFloats(
            "MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, -1, 0, 1});
    file.addFloats("VEC3", {0, 0, 0, 0, 0, 0, 0, 1, 0});
    file.addFloats("SCALAR", {0, 1, 2});
    const float half = std::sqrt(0.5f);
    file.addFloats("VEC4", {0, 0, 0, 1, 0, 0, half, half, 0, 0, half, half});
    const std::string mesh = R"({"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2})" + targets +
                             "}]" + (targets.empty() ? "}" : R"(,"weights":[1]})");
    return file.text(R"("meshes":[)" + mesh + ',' + mesh + R"(],
        "nodes":[{"children":[3,4,1]},{"name":"hip","children":[2]},{"name":"knee","translation":[0,1,0]},
                 {"mesh":0,"skin":0,"translation":[50,0,0]},{"mesh":1,"skin":1}],
        "skins":[{"joints":[1,2],"inverseBindMatrices":3},{"joints":[1,2],"inverseBindMatrices":4}],
        "animations":[{"samplers":[{"input":6,"output":7}],
                       "channels":[{"sampler":0,"target":{"node":2,"path":"rotation"}}]}])");
}

TEST_F(ModelAnimation, NodesMoveOnlyWhenAnAnimationIsPlayed)
{
    Gltf file;
    const std::string slide = animationOf(file, 0, "translation", file.addFloats("VEC3", {0, 0, 0, 4, 0, 0}));
    const std::string grow = animationOf(file, 0, "scale", file.addFloats("VEC3", {1, 1, 1, 5, 5, 5}));
    const std::string text = file.triangle("}", R"(,"animations":[)" + slide + ',' + grow + ']');
    const auto scene = read("a.gltf", text, "noRotation");
    EXPECT_CLOSE(poseAt(scene, 0.5).corners.at(0).position, restingBase);

    auto* manager = dynamic_cast<osgAnimation::BasicAnimationManager*>(scene->getUpdateCallback());
    ASSERT_TRUE(manager);
    ASSERT_EQ(manager->getAnimationList().size(), 2u);
    EXPECT_EQ(manager->getAnimationList()[0]->getName(), "wave");
    manager->playAnimation(manager->getAnimationList()[0].get());
    EXPECT_CLOSE(poseAt(scene, 2.5).corners.at(0).position, restingBase + osg::Vec3(2, 0, 0));

    EXPECT_CLOSE(poseAt(readSaved("a.gltf", "noRotation playAnimation=1"), 2).corners.at(0).position, restingBase * 3);
    EXPECT_THAT(refusal("a.gltf", text, "playAnimation=2"), HasSubstr("needs a number from 0 to 1"));
}

TEST_F(ModelAnimation, StepKeysHoldTheirValuesUntilTheNextKey)
{
    Gltf file;
    file.addFloats("SCALAR", {0, 0.1f, 3});
    const std::string text =
        animatedGltf(file, "translation", file.addFloats("VEC3", {0, 0, 0, 4, 0, 0, 0, 2, 0}), "STEP");
    const auto scene = read("a.gltf", replaced(text, R"("input":3)", R"("input":1)"), playing);
    EXPECT_CLOSE(poseAt(scene, 0.099).corners.at(0).position, restingBase);
    EXPECT_CLOSE(poseAt(scene, 0.1).corners.at(0).position, restingBase + osg::Vec3(4, 0, 0));
    EXPECT_CLOSE(poseAt(scene, 2.99).corners.at(0).position, restingBase + osg::Vec3(4, 0, 0));
    EXPECT_THAT(refusal("b.gltf", text), HasSubstr("does not have the same number of values"));
}

TEST_F(ModelAnimation, CubicKeysFollowTheirTangents)
{
    Gltf file;
    // Along X it eases from 0 to 4. Along Y it leaves with a slope of 3 a second, and comes back.
    const int curve = file.addFloats("VEC3", {9, 9, 9, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0, 0, 9, 9, 9});
    const auto scene = read("a.gltf", animatedGltf(file, "translation", curve, "CUBICSPLINE"), playing);
    for (const float t : {0.0f, 0.1f, 0.25f, 0.5f, 0.83f})
    {
        const osg::Vec3 wanted(4 * t * t * (3 - 2 * t), 6 * t * (1 - t) * (1 - t), 0);
        EXPECT_LT((poseAt(scene, 1 + 2 * t).corners.at(0).position - restingBase - wanted).length(), 0.01f) << t;
    }
}

TEST_F(ModelAnimation, CubicRotationsStayRotations)
{
    Gltf file;
    const int halfTurn =
        file.addFloats("VEC4", {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0});
    const auto scene = read("a.gltf", animatedGltf(file, "rotation", halfTurn, "CUBICSPLINE"), playing);
    EXPECT_LT((poseAt(scene, 2).corners.at(0).position - osg::Vec3(0, 0.5f, 0)).length(), 0.002f);
}

TEST_F(ModelAnimation, CubicWeightsOfSeveralTargetsAreKeptApart)
{
    Gltf file;
    file.addFloats("VEC3", {0, 0, 0, 0, 0, 0, 0, 2, 0});
    file.addFloats("VEC3", {0, 0, 0, 0, 0, 0, 4, 0, 0});
    const int weights = file.addFloats("SCALAR", {0, 0, 0, 0, 0, 0, 0, 0, 1, 0.5f, 0, 0});
    const auto scene =
        read("a.gltf",
             animatedGltf(file, "weights", weights, "CUBICSPLINE", R"(},"targets":[{"POSITION":1},{"POSITION":2}])"),
             playing);
    EXPECT_LT((poseAt(scene, 2).corners.at(2).position - restingApex - osg::Vec3(1, 1, 0)).length(), 0.002f);
}

TEST_F(ModelAnimation, RotationsMayBeWholeNumbers)
{
    Gltf file;
    const int halfTurn = file.addJoints({0, 0, 0, 65535, 0, 0, 65535, 0});
    const auto scene = read("a.gltf", animatedGltf(file, "rotation", halfTurn, "LINEAR"), playing);
    EXPECT_CLOSE(poseAt(scene, 2).corners.at(0).position, osg::Vec3(0, 0.5f, 0));
}

TEST_F(ModelAnimation, KeysAreFoundInABinaryFileAndBesideTheModel)
{
    Gltf file;
    const std::string text = animatedGltf(file, "translation", file.addFloats("VEC3", {1, 0, 0, 4, 0, 0}), "STEP");
    const std::string uri = dataUri("application/octet-stream", file.buffer());
    folder.write("keys.bin", file.buffer());
    for (const auto& scene : {read("a.gltf", replaced(text, uri, R"("keys.bin")"), playing),
                              read("a.glb", glbOf(replaced(text, R"(,"uri":)" + uri, ""), file.buffer()), playing)})
        EXPECT_CLOSE(poseAt(scene, 2.5).corners.at(0).position, restingBase + osg::X_AXIS);
    EXPECT_THAT(refusal("b.gltf", replaced(text, uri, R"("lost.bin")")), HasSubstr("\"lost.bin\" cannot be found"));
}

TEST_F(ModelAnimation, MalformedKeysAreRefusedWithTheCause)
{
    Gltf file;
    const std::string text = animatedGltf(file, "translation", file.addFloats("VEC3", {1, 0, 0, 4, 0, 0}), "STEP");
    EXPECT_THAT(refusal("a.gltf", replaced(text, R"("count":2,"type":"VEC3")", R"("count":4,"type":"VEC3")")),
                HasSubstr("a.gltf: an animation's keys do not lie within their buffer"));
    EXPECT_THAT(refusal("a.gltf", replaced(text, R"("output":1)", R"("output":77)")),
                HasSubstr("an animation or a skin is malformed: array index 77 is out of range"));
}

TEST_F(ModelAnimation, GltfNodesOfOneNameAreToldApart)
{
    const std::string text = replaced(replaced(skinnedGltf(), "\"knee\"", "\"hip\""), R"({"children":[3,4,1]})",
                                      R"({"name":"hip","children":[3,4,1]})");
    EXPECT_CLOSE(poseAt(read("a.gltf", text, playing), 1.5).corners.at(2).position, osg::Vec3(-0.25f, 1, 0.75f));
    EXPECT_EQ(messages.text(), "");
}

TEST_F(ModelAnimation, SkinsFollowTheirBonesEachByItsOwnBinding)
{
    const auto scene = read("a.gltf", skinnedGltf(), playing);
    EXPECT_CLOSE(Contents(scene).corners.at(2).position, restingApex);
    EXPECT_CLOSE(Contents(scene).corners.at(5).position, restingApex - osg::X_AXIS);
    const Contents bent = poseAt(scene, 1.5);
    EXPECT_CLOSE(bent.corners.at(0).position, restingBase);
    EXPECT_CLOSE(bent.corners.at(2).position, osg::Vec3(-0.25f, 1, 0.75f));
    EXPECT_CLOSE(bent.corners.at(5).position, osg::Vec3(-0.25f, 0, 0.75f));
    EXPECT_EQ(messages.text(), "");
}

TEST_F(ModelAnimation, SkinsSurviveTheTurnOfAxesAndTheOptimizer)
{
    const auto scene = read("a.gltf", skinnedGltf(), "playAnimation");
    osgUtil::Optimizer().optimize(scene.get());
    EXPECT_CLOSE(poseAt(scene, 1.5).corners.at(2).position, osg::Vec3(-0.25f, -0.75f, 1));
}

TEST_F(ModelAnimation, ASkinIsMorphedBeforeItIsBent)
{
    const auto scene = read("a.gltf", skinnedGltf(R"(,"targets":[{"POSITION":5}])"), playing);
    EXPECT_CLOSE(poseAt(scene, 1.5).corners.at(2).position, osg::Vec3(-1.25f, 1, 0.75f));
}

TEST_F(ModelAnimation, MorphWeightsAreAnimated)
{
    Gltf file;
    file.addFloats("VEC3", {0, 0, 0, 0, 0, 0, 0, 2, 0});
    file.addFloats("VEC3", {0, 0, 0, 0, 0, 0, 4, 0, 0});
    const std::string swell = animationOf(file, 0, "weights", file.addFloats("SCALAR", {0, 0, 1, 0.5f}));
    const auto scene = read(
        "a.gltf", file.triangle(R"(},"targets":[{"POSITION":1},{"POSITION":2}])", R"(,"animations":[)" + swell + ']'),
        playing);
    EXPECT_CLOSE(Contents(scene).corners.at(2).position, restingApex);
    EXPECT_CLOSE(poseAt(scene, 2).corners.at(2).position, restingApex + osg::Vec3(1, 1, 0));
}

TEST_F(ModelAnimation, ColladaNodesOfOneNameAreToldApart)
{
    const auto source = [](const std::string& id, const std::string& values) {
        return "<source id='" + id + "'><float_array id='" + id + "s' count='2'>" + values +
               "</float_array><technique_common><accessor source='#" + id +
               "s' count='2'><param type='float'/></accessor></technique_common></source>";
    };
    const std::string animation =
        "<library_animations><animation>" + source("time", "0 2") + source("x", "0 4") +
        "<sampler id='s'><input semantic='INPUT' source='#time'/><input semantic='OUTPUT' source='#x'/></sampler>"
        "<channel source='#s' target='part/place.X'/></animation></library_animations><scene>";
    std::string text = replaced(daeSample, "<scene>", animation);
    text =
        replaced(text, R"(<node id="part" name="part")", "<node id='other' name='twin'/><node id='part' name='twin'");
    EXPECT_CLOSE(poseAt(read("a.dae", text, playing), 1).corners.at(0).position, restingBase + osg::Vec3(2, 0, 0));
    EXPECT_EQ(messages.text(), "");
}

TEST_F(ModelAnimation, WritingKeepsThePoseAndSaysSo)
{
    const auto scene = read("a.gltf", skinnedGltf(), playing);
    const Contents bent = poseAt(scene, 1.5);
    write(*scene, "a.glb");
    EXPECT_CLOSE(Contents(readSaved("a.glb")).corners.at(2).position, bent.corners.at(2).position);
    EXPECT_EQ(messages.count("animations are left out"), 1);
}

TEST_P(SkinnedPictures, ShowThePose)
{
    const TemporaryFolder folder;
    const auto scene =
        osgDB::readRefNodeFile(folder.write("a.gltf", skinnedGltf()), osg::ref_ptr(new osgDB::Options(playing)).get());
    auto* manager = dynamic_cast<osgAnimation::BasicAnimationManager*>(scene->getUpdateCallback());
    ASSERT_TRUE(manager);
    // The point (0.3, 0.95) is inside the triangle at rest, and outside once the apex has swung away.
    manager->stopAll();
    canvas.draw(scene.get());
    EXPECT_FALSE(pixelIs(canvas, 34, 39, background));
    manager->playAnimation(manager->getAnimationList()[0].get());
    poseAt(scene, manager->getAnimationList()[0]->getStartTime() + 1.5);
    manager->stopAll();
    canvas.draw(scene.get());
    EXPECT_PIXEL(canvas, 34, 39, background);
    EXPECT_FALSE(pixelIs(canvas, 36, 34, background));
}
} // namespace
} // namespace test::models
