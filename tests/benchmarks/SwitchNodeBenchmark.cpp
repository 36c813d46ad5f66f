#include <osg/Geometry>
#include <osg/StateSetSwitchNode>
#include <osgUtil/SceneView>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

namespace
{
constexpr int side = 100;

osg::Group* makeGroup(osg::StateSet* stateSet)
{
    auto* group = new osg::Group;
    group->setStateSet(stateSet);
    return group;
}

osg::Group* makeSwitchNode(osg::StateSet* stateSet)
{
    auto* node = new osg::StateSetSwitchNode(4);
    node->setSlotStateSet(3, stateSet);
    return node;
}

/// A view of 10,000 nodes, each over a square of its own, that share 16 StateSets.
osg::ref_ptr<osgUtil::SceneView> viewOfGrid(osg::Group* (*makeNode)(osg::StateSet*))
{
    std::vector<osg::ref_ptr<osg::StateSet>> stateSets(16);
    for (osg::ref_ptr<osg::StateSet>& stateSet : stateSets) stateSet = new osg::StateSet;
    auto* root = new osg::Group;
    for (int i = 0; i < side * side; ++i)
    {
        const int column = i % side, row = i / side;
        osg::Group* node = makeNode(stateSets[i % stateSets.size()].get());
        node->addChild(osg::createTexturedQuadGeometry(osg::Vec3(column, row, -10), osg::X_AXIS, osg::Y_AXIS));
        root->addChild(node);
    }
    osg::ref_ptr<osgUtil::SceneView> view = new osgUtil::SceneView;
    view->setDefaults();
    view->setViewport(0, 0, 1000, 1000);
    view->setProjectionMatrixAsOrtho(0, side, 0, side, 1, 100);
    view->setSceneData(root);
    return view;
}

double microsecondsToCull(osgUtil::SceneView& view)
{
    const auto start = std::chrono::steady_clock::now();
    view.cull();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double>& values)
{
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

/// The two scenes take turns, so that whatever else the machine does slows both alike.
void cullSwitchNodesBesideGroups(benchmark::State& timer)
{
    const osg::ref_ptr<osgUtil::SceneView> groups = viewOfGrid(makeGroup), switches = viewOfGrid(makeSwitchNode);
    std::vector<double> groupTimes, switchTimes;
    for ([[maybe_unused]] const auto round : timer)
    {
        groupTimes.push_back(microsecondsToCull(*groups));
        switchTimes.push_back(microsecondsToCull(*switches));
    }
    timer.counters["groups_us"] = median(groupTimes);
    timer.counters["switch_nodes_us"] = median(switchTimes);
    timer.counters["ratio"] = median(switchTimes) / median(groupTimes);
}
BENCHMARK(cullSwitchNodesBesideGroups)->Iterations(1000);
} // namespace
