// Runs the passes in their order.
#include <osgUtil/Optimizer>

#include "OptionNames.h"

#include <osg/ApplicationUsage>
#include <osg/Timer>
#include <osgUtil/TriStripDriver>

#include <cstdlib>

namespace osgUtil
{
namespace passes
{
namespace
{

const osg::ApplicationUsageProxy optimizerVariable(
    osg::ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_OPTIMIZER <list>",
    "What the Optimizer does when it is given no options: OFF, DEFAULT, ALL and option names. ~NAME takes one away.");

/// Shows the visitor the scene, and returns it for its finishing function.
template<class Visitor> Visitor& shown(osg::Node& scene, Visitor&& visitor)
{
    scene.accept(visitor);
    return visitor;
}

using O = Optimizer;

struct Pass
{
    O::OptimizationOptions option;
    void (*run)(osg::Node& scene, O* rules);
};

void shareState(osg::Node& scene, O* rules) { shown(scene, O::StateVisitor(false, true, false, rules)).optimize(); }

void buildAtlases(osg::Node& scene, O* rules)
{
    shown(scene, O::TextureAtlasVisitor(rules)).optimize();
    shareState(scene, rules);
}

void flattenTransforms(osg::Node& scene, O* rules)
{
    shown(scene, O::FlattenStaticTransformsVisitor(rules)).removeTransforms(&scene);
    shown(scene, O::CombineStaticTransformsVisitor(rules)).removeTransforms(&scene);
}

void removeRedundantNodes(osg::Node& scene, O* rules)
{
    shown(scene, O::RemoveEmptyNodesVisitor(rules)).removeEmptyNodes();
    shown(scene, O::RemoveRedundantNodesVisitor(rules)).removeRedundantNodes();
}

void makeStrips(osg::Node& scene, O* rules) { TriStripDriver(rules).run(scene); }

/// For visitors that do all their work as they go.
template<class Visitor, auto... settings> void visit(osg::Node& scene, O* rules)
{
    shown(scene, Visitor(settings..., rules));
}

template<class Visitor, void (Visitor::*finish)()> void visitAndFinish(osg::Node& scene, O* rules)
{
    (shown(scene, Visitor(rules)).*finish)();
}

constexpr Pass passesInOrder[] = {
    {O::CHECK_GEOMETRY, visit<O::CheckGeometryVisitor>},
    {O::STATIC_OBJECT_DETECTION, visit<O::StaticObjectDetectionVisitor>},
    {O::TESSELLATE_GEOMETRY, visit<O::TessellateVisitor>},
    {O::REMOVE_LOADED_PROXY_NODES,
     visitAndFinish<O::RemoveLoadedProxyNodesVisitor, &O::RemoveLoadedProxyNodesVisitor::removeRedundantNodes>},
    {O::COMBINE_ADJACENT_LODS, visitAndFinish<O::CombineLODsVisitor, &O::CombineLODsVisitor::combineLODs>},
    {O::OPTIMIZE_TEXTURE_SETTINGS, visit<O::TextureVisitor, true, true, false, false, false, 1>},
    {O::SHARE_DUPLICATE_STATE, shareState},
    {O::TEXTURE_ATLAS_BUILDER, buildAtlases},
    {O::COPY_SHARED_NODES,
     visitAndFinish<O::CopySharedSubgraphsVisitor, &O::CopySharedSubgraphsVisitor::copySharedNodes>},
    {O::FLATTEN_STATIC_TRANSFORMS, flattenTransforms},
    {O::FLATTEN_STATIC_TRANSFORMS_DUPLICATING_SHARED_SUBGRAPHS,
     visit<O::FlattenStaticTransformsDuplicatingSharedSubgraphsVisitor>},
    {O::REMOVE_REDUNDANT_NODES, removeRedundantNodes},
    {O::MERGE_GEODES, visit<O::MergeGeodesVisitor>},
    {O::MAKE_FAST_GEOMETRY, visit<O::MakeFastGeometryVisitor>},
    {O::MERGE_GEOMETRY, visit<O::MergeGeometryVisitor>},
    {O::FLATTEN_BILLBOARDS, visitAndFinish<O::FlattenBillboardVisitor, &O::FlattenBillboardVisitor::process>},
    {O::SPATIALIZE_GROUPS,
     [](osg::Node& scene, O* rules) { shown(scene, O::SpatializeGroupsVisitor(rules)).divide(); }},
    {O::TRISTRIP_GEOMETRY, makeStrips},
    {O::INDEX_MESH, visitAndFinish<IndexMeshVisitor, &IndexMeshVisitor::makeMesh>},
    {O::VERTEX_POSTTRANSFORM, visitAndFinish<VertexCacheVisitor, &VertexCacheVisitor::optimizeVertices>},
    {O::VERTEX_PRETRANSFORM, visitAndFinish<VertexAccessOrderVisitor, &VertexAccessOrderVisitor::optimizeOrder>},
    {O::BUFFER_OBJECT_SETTINGS, visit<O::BufferObjectVisitor, true, true, false, false, true, false>},
};

std::vector<Pass> passesFor(unsigned options)
{
    // These two turn strips back into lists.
    if (options & (O::INDEX_MESH | O::VERTEX_POSTTRANSFORM)) options &= ~unsigned(O::TRISTRIP_GEOMETRY);
    std::vector<Pass> chosen;
    for (const Pass& pass : passesInOrder)
        if (options & pass.option) chosen.push_back(pass);
    return chosen;
}

} // namespace
} // namespace passes

Optimizer::Optimizer() = default;

Optimizer::~Optimizer() = default;

void Optimizer::reset()
{
    _permissibleOptimizationsMap.clear();
    _report.clear();
}

void Optimizer::optimize(osg::Node* node)
{
    unsigned options = DEFAULT_OPTIMIZATIONS;
    std::string error;
    if (const char* list = std::getenv("OSG_OPTIMIZER"); list && !parseOptions(list, options, error))
        OSG_WARN << "OSG_OPTIMIZER: " << error << std::endl;
    optimize(node, options);
}

void Optimizer::optimize(osg::Node* node, unsigned int options)
{
    _report.clear();
    if (!node) return;
    // Passes take references, and the caller may hold none yet.
    osg::ref_ptr<osg::Node> held = node;

    const std::vector<passes::Pass> chosen = passes::passesFor(options);
    const auto numPasses = static_cast<unsigned>(chosen.size());
    SceneCounts counts = _reportEnabled ? count(*node) : SceneCounts();
    for (unsigned done = 0; done < numPasses; ++done)
    {
        const std::string name = passes::nameOfOption(chosen[done].option);
        if (_progressCallback) _progressCallback->progress(name, done, numPasses);
        const osg::ElapsedTime timer;
        chosen[done].run(*node, this);
        if (!_reportEnabled) continue;

        const double seconds = timer.elapsedTime();
        _report.push_back({name, counts, count(*node), seconds});
        counts = _report.back().after;
    }
    if (_progressCallback) _progressCallback->progress("", numPasses, numPasses);
    held.release();
}

} // namespace osgUtil
