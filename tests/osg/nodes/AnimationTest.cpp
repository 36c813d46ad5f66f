#include "Graphs.h"

#include <osg/AnimationPath>
#include <osg/Sequence>

namespace animation_test
{
using namespace osg;
using namespace graphs;

ref_ptr<Sequence> fourFrames(Sequence::LoopMode mode, int repeats, float speed = 1)
{
    auto sequence = make<Sequence>();
    for (const char* name : {"0", "1", "2", "3"}) sequence->addChild(make(name), 1.0);
    sequence->setLoopMode(mode);
    sequence->setDuration(speed, repeats);
    sequence->setMode(Sequence::START);
    return sequence;
}

std::string play(Sequence& sequence, double interval, int updates)
{
    std::string shown;
    for (int i = 0; i < updates; ++i)
    {
        updateAt(sequence, i * interval);
        shown += ActiveNames().of(sequence);
    }
    return shown;
}

TEST(Sequence, LoopsSwingsAndStops)
{
    EXPECT_EQ(play(*fourFrames(Sequence::LOOP, -1), 0.4, 13), "0001112233300");
    EXPECT_EQ(play(*fourFrames(Sequence::SWING, -1), 1.01, 9), "012321012");
    EXPECT_EQ(play(*fourFrames(Sequence::LOOP, 2), 1.01, 10), "0123012333");
    EXPECT_EQ(play(*fourFrames(Sequence::LOOP, -1, -1), 1.01, 6), "032103");
}

TEST(Sequence, HoldsItsLastFrameBeforeClearing)
{
    const auto sequence = fourFrames(Sequence::LOOP, 1);
    sequence->setLastFrameTime(3);
    sequence->setClearOnStop(true);
    EXPECT_EQ(play(*sequence, 1.01, 10), "012333");
    EXPECT_EQ(sequence->getMode(), Sequence::STOP);
}

TEST(Sequence, SkipsFramesOnlyWhenSynchronised)
{
    const auto sequence = fourFrames(Sequence::LOOP, -1);
    EXPECT_EQ(play(*sequence, 2.3, 5), "01230");
    sequence->setSync(true);
    sequence->setMode(Sequence::START);
    EXPECT_EQ(play(*sequence, 2.3, 5), "02021");
    updateAt(*sequence, 4e12 + 2.5);
    EXPECT_EQ(sequence->getValue(), 2);
}

TEST(Sequence, SurvivesFramesThatTakeNoTime)
{
    const auto sequence = fourFrames(Sequence::LOOP, -1);
    sequence->setTimeList({0, 0, 0, 0});
    sequence->setSync(true);
    EXPECT_EQ(play(*sequence, 1, 3).size(), 3u);
}

ref_ptr<AnimationPath> alongX()
{
    ref_ptr<AnimationPath> path = new AnimationPath;
    path->insert(1, Vec3d(0, 0, 0));
    path->insert(5, Vec3d(8, 0, 0));
    return path;
}

TEST(AnimationPath, WrapsTimeByItsLoopMode)
{
    const auto path = alongX();
    const auto xAt = [&](AnimationPath::LoopMode mode, double time) {
        Matrix matrix;
        path->setLoopMode(mode);
        path->getMatrix(time, matrix);
        return matrix.getTrans().x();
    };
    EXPECT_DOUBLE_EQ(xAt(AnimationPath::LOOP, 6), 2);
    EXPECT_DOUBLE_EQ(xAt(AnimationPath::LOOP, 0), 6);
    EXPECT_DOUBLE_EQ(xAt(AnimationPath::SWING, 6), 6);
    EXPECT_DOUBLE_EQ(xAt(AnimationPath::NO_LOOPING, 6), 8);
    EXPECT_DOUBLE_EQ(xAt(AnimationPath::NO_LOOPING, 0), 0);
}

TEST(AnimationPath, ReadsTextAsUsersSaveItAndNamesABadPoint)
{
    const test::CapturedMessages messages;
    const ref_ptr<AnimationPath> path = new AnimationPath;
    std::istringstream saved("\xEF\xBB\xBF"
                             "0 1 2 3\t0 0 0 1\r\n2.5 4 5 6 0 0 1 0");
    path->read(saved);
    std::ostringstream written;
    path->write(written);
    EXPECT_EQ(written.str(), "0 1 2 3 0 0 0 1\n2.5 4 5 6 0 0 1 0\n");
    EXPECT_TRUE(messages.empty());

    std::istringstream broken("7 0 0 0 0 0 0 1\n8 0 zero");
    path->read(broken);
    EXPECT_EQ(path->getLastTime(), 7);
    EXPECT_TRUE(messages.contains("point 2"));
}

TEST(AnimationPathCallback, StartsAtItsFirstUpdateAndLeavesOutPauses)
{
    const ref_ptr<AnimationPathCallback> callback = new AnimationPathCallback(alongX().get(), -1);
    const auto transform = make<MatrixTransform>();
    transform->setUpdateCallback(callback);
    updateAt(*transform, 100);
    updateAt(*transform, 101);
    callback->setPause(true);
    updateAt(*transform, 150);
    EXPECT_CLOSE(transform->getMatrix(), Matrix::translate(2, 0, 0));
    callback->setPause(false);
    updateAt(*transform, 151);
    EXPECT_CLOSE(transform->getMatrix(), Matrix::translate(4, 0, 0));
}

TEST(AnimationPathCallback, SpinsAboutAPivot)
{
    const auto transform = make<MatrixTransform>();
    transform->setUpdateCallback(new AnimationPathCallback(Vec3d(1, 0, 0), Vec3d(0, 0, 1), -2));
    updateAt(*transform, 0);
    updateAt(*transform, 0.25);
    EXPECT_CLOSE(Vec3d(2, 0, 0) * transform->getMatrix(), Vec3d(1 + std::cos(0.5), -std::sin(0.5), 0));
}

} // namespace animation_test
