#pragma once

// The counts that the viewer records in osg::Stats. Applications read them by these names.

#include <osg/ShaderComposer>
#include <osg/Stats>

namespace osgUtil
{
class SceneView;
}

namespace osgViewer
{

class ViewerBase;

/// If the statistics collect "scene", records what the last cull found: "Visible number of drawables" and so on.
void recordVisibleCounts(osg::Stats* stats, unsigned int frame, osgUtil::SceneView& sceneView);

/// If the viewer's statistics collect "scene", records in each view's what its scene holds, under the names below.
void recordSceneCounts(ViewerBase& viewer);
std::string uniqueCountName(const std::string& kind);
std::string instanceCountName(const std::string& kind);

/// If the statistics collect "composition", records the composer's totals, and what it did during this scope.
class CompositionWatch
{
public:
    CompositionWatch(osg::Stats* stats, unsigned int frame, osg::State& state);
    ~CompositionWatch();

    CompositionWatch(const CompositionWatch&) = delete;
    CompositionWatch& operator=(const CompositionWatch&) = delete;

private:
    osg::ref_ptr<osg::Stats> _stats;
    unsigned int _frame;
    osg::ref_ptr<const osg::ShaderComposer> _composer;
    osg::ShaderComposer::Counters _before;
};

} // namespace osgViewer
