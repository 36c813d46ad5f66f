#include "Counts.h"

#include <osgUtil/Statistics>
#include <osgViewer/View>

namespace osgViewer
{
namespace
{

double primitivesIn(const osgUtil::Statistics& counts)
{
    double total = 0;
    for (const auto& [mode, primitives] : counts.getPrimitiveCountMap()) total += primitives;
    return total;
}

double primitiveSetsIn(const osgUtil::Statistics& counts)
{
    double total = 0;
    for (const auto& [mode, drawsAndVertices] : counts.getPrimitiveValueMap()) total += drawsAndVertices.first;
    return total;
}

void recordSceneOf(View& view, unsigned int frame)
{
    osg::Stats* stats = view.getStats();
    if (!stats || !view.getSceneData()) return;
    osgUtil::StatsVisitor found;
    view.getSceneData()->accept(found);
    found.totalUpStats();

    const auto record = [&](const std::string& kind, auto unique, auto instanced) {
        stats->setAttribute(frame, uniqueCountName(kind), double(unique));
        stats->setAttribute(frame, instanceCountName(kind), instanced);
    };
    record("StateSet", found._statesetSet.size(), found._numInstancedStateSet);
    record("Group", found._groupSet.size(), found._numInstancedGroup);
    record("Transform", found._transformSet.size(), found._numInstancedTransform);
    record("LOD", found._lodSet.size(), found._numInstancedLOD);
    record("Switch", found._switchSet.size(), found._numInstancedSwitch);
    record("Geode", found._geodeSet.size(), found._numInstancedGeode);
    record("Drawable", found._drawableSet.size(), found._numInstancedDrawable);
    record("Geometry", found._geometrySet.size(), found._numInstancedGeometry);
    record("Vertices", found._uniqueStats._vertexCount, found._instancedStats._vertexCount);
    record("Primitives", primitivesIn(found._uniqueStats), primitivesIn(found._instancedStats));
}

} // namespace

void recordVisibleCounts(osg::Stats* stats, unsigned int frame, osgUtil::SceneView& sceneView)
{
    if (!stats || !stats->collectStats("scene")) return;
    osgUtil::Statistics counts;
    sceneView.getStats(counts);

    const std::pair<const char*, double> totals[] = {{"Visible vertex count", counts._vertexCount},
                                                     {"Visible number of drawables", counts.numDrawables},
                                                     {"Visible number of fast drawables", counts.numFastDrawables},
                                                     {"Visible number of lights", counts.nlights},
                                                     {"Visible number of render bins", counts.nbins},
                                                     {"Visible number of impostors", counts.nimpostor},
                                                     {"Visible number of PrimitiveSets", primitiveSetsIn(counts)},
                                                     {"Visible depth", counts.depth},
                                                     {"Number of StateGraphs", counts.numStateGraphs},
                                                     {"Number of ordered leaves", counts.numOrderedLeaves}};
    for (const auto& [name, value] : totals) stats->setAttribute(frame, name, value);

    // In the order of their values, from 0.
    GLenum mode = GL_POINTS;
    for (const char* name : {"POINTS", "LINES", "LINE_LOOP", "LINE_STRIP", "TRIANGLES", "TRIANGLE_STRIP",
                             "TRIANGLE_FAN", "QUADS", "QUAD_STRIP", "POLYGON"})
        stats->setAttribute(frame, std::string("Visible number of GL_") + name, counts.getPrimitiveCountMap()[mode++]);
}

std::string uniqueCountName(const std::string& kind) { return "Number of unique " + kind; }

std::string instanceCountName(const std::string& kind)
{
    // Stock spells this one name differently.
    return "Number of instanced " + (kind == "StateSet" ? "Stateset" : kind);
}

void recordSceneCounts(ViewerBase& viewer)
{
    if (!viewer.getViewerStats() || !viewer.getViewerStats()->collectStats("scene")) return;
    ViewerBase::Views views;
    viewer.getViews(views);
    for (View* view : views) recordSceneOf(*view, viewer.getViewerFrameStamp()->getFrameNumber());
}

CompositionWatch::CompositionWatch(osg::Stats* stats, unsigned int frame, osg::State& state)
    : _stats(stats), _frame(frame),
      _composer(stats && stats->collectStats("composition") ? state.getShaderComposer() : nullptr)
{
    if (_composer) _before = _composer->getCounters();
}

CompositionWatch::~CompositionWatch()
{
    if (!_composer) return;
    const osg::ShaderComposer::Counters& now = _composer->getCounters();
    const std::pair<const char*, uint64_t> counts[] = {
        {"Composed programs made", now.programsMade},
        {"Composed shaders made", now.shadersMade},
        {"Composed programs kept", _composer->getNumPrograms()},
        {"Composed programs made in frame", now.programsMade - _before.programsMade},
        {"Composed cache hits in frame", now.cacheHits - _before.cacheHits},
        {"Composed program switches in frame", now.programSwitches - _before.programSwitches}};
    for (const auto& [name, value] : counts) _stats->setAttribute(_frame, name, double(value));
}

} // namespace osgViewer
