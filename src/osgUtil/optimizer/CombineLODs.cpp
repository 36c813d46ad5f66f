// COMBINE_ADJACENT_LODS.
#include <osgUtil/Optimizer>

#include "InheritedState.h"
#include "NodeKinds.h"
#include "Rewiring.h"

namespace osgUtil
{
namespace passes
{
namespace
{

struct SiblingLOD
{
    unsigned index;
    osg::LOD* lod;
    osg::Vec3d center;
    double radius;
};
using LODRun = std::span<SiblingLOD>;

osg::BoundingBoxd boxAroundCenters(LODRun run)
{
    osg::BoundingBoxd box;
    for (const SiblingLOD& sibling : run) box.expandBy(sibling.center);
    return box;
}

bool canBeOneLOD(LODRun run, const osg::BoundingBoxd& centers)
{
    constexpr double tolerance = 0.1;
    const auto [smallest, largest] = std::ranges::minmax(run, {}, &SiblingLOD::radius);
    // A size in pixels is that of the node's bound, which all would then share.
    const bool bySize = run.front().lod->getRangeMode() == osg::LOD::PIXEL_SIZE_ON_SCREEN;
    if (bySize && largest.radius > (1 + tolerance) * smallest.radius) return false;
    return centers.radius() < tolerance * smallest.radius;
}

/// Sorts along the box's longest side, and finds the widest gap near the middle, which keeps both parts large.
std::size_t partAtGap(LODRun run, const osg::BoundingBoxd& box)
{
    const osg::Vec3d size = box._max - box._min;
    const auto axis = int(std::max_element(size.ptr(), size.ptr() + 3) - size.ptr());
    std::ranges::stable_sort(run, {}, [axis](const SiblingLOD& sibling) { return sibling.center[axis]; });

    std::size_t cut = 1;
    double widest = -1;
    for (std::size_t i = 1; i < run.size(); ++i)
    {
        const double low = run[i - 1].center[axis] - box._min[axis], high = run[i].center[axis] - box._min[axis];
        if (high >= size[axis] / 4 && low <= size[axis] * 3 / 4 && high - low > widest) widest = high - low, cut = i;
    }
    return cut;
}

void findClusters(LODRun run, std::vector<LODRun>& clusters)
{
    if (run.size() < 2) return;
    const osg::BoundingBoxd box = boxAroundCenters(run);
    if (canBeOneLOD(run, box)) return clusters.push_back(run);
    if (box.radius() == 0) return;
    const std::size_t cut = partAtGap(run, box);
    findClusters(run.first(cut), clusters);
    findClusters(run.subspan(cut), clusters);
}

osg::ref_ptr<osg::LOD> joinLODs(LODRun cluster)
{
    std::ranges::sort(cluster, {}, &SiblingLOD::index);
    osg::ref_ptr<osg::LOD> joined = new osg::LOD;
    joined->setName("newLOD");
    joined->setRangeMode(cluster.front().lod->getRangeMode());
    joined->setCenter(boxAroundCenters(cluster).center());

    using Level = std::pair<osg::LOD::MinMaxPair, osg::Node*>;
    std::vector<Level> levels;
    osg::BoundingSphere bound(joined->getCenter(), 0);
    bool hasGivenRadius = false;
    for (const SiblingLOD& sibling : cluster)
    {
        osg::LOD& lod = *sibling.lod;
        for (unsigned i = 0; i < lod.getNumChildren(); ++i) levels.emplace_back(lod.getRangeList()[i], lod.getChild(i));
        bound.expandRadiusBy(lod.getBound());
        hasGivenRadius |= lod.getCenterMode() != osg::LOD::USE_BOUNDING_SPHERE_CENTER && lod.getRadius() >= 0;
    }
    if (hasGivenRadius) joined->setRadius(bound.radius());

    std::ranges::stable_sort(levels, {}, &Level::first);
    for (const auto& [range, child] : levels) joined->addChild(child, range.first, range.second);
    return joined;
}

bool canJoin(const osg::LOD& lod)
{
    const auto isOrdered = [](const osg::LOD::MinMaxPair& range) { return range.first <= range.second; };
    return isBare(lod) && !isDynamic(lod) && lod.getNumRanges() >= lod.getNumChildren() &&
           std::ranges::all_of(lod.getRangeList(), isOrdered) && lod.getBound().valid() &&
           std::isfinite(lod.getCenter().length2());
}

void combineLODsUnder(osg::Group& parent, const BaseOptimizerVisitor& rules)
{
    osg::NodeList children;
    std::map<osg::LOD::RangeMode, std::vector<SiblingLOD>> byMode;
    for (unsigned i = 0; i < parent.getNumChildren(); ++i)
    {
        auto* lod = asExactly<osg::LOD>(children.emplace_back(parent.getChild(i)).get());
        if (lod && canJoin(*lod) && rules.isOperationPermissibleForObject(lod))
            byMode[lod->getRangeMode()].push_back({i, lod, lod->getCenter(), lod->getBound().radius()});
    }

    std::vector<LODRun> clusters;
    for (auto& [mode, siblings] : byMode) findClusters(siblings, clusters);
    osg::NodeList absorbed;
    for (const LODRun cluster : clusters)
    {
        children.emplace_back(joinLODs(cluster));
        for (const SiblingLOD& sibling : cluster) absorbed.push_back(std::exchange(children[sibling.index], nullptr));
    }
    setChildren(parent, children);

    // Were the application still holding one, its children would count as shared.
    for (const auto& lod : absorbed)
        if (lod->getNumParents() == 0) takeChildren(*lod->asGroup());
}

} // namespace
} // namespace passes

Optimizer::CombineLODsVisitor::CombineLODsVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, COMBINE_ADJACENT_LODS)
{}

void Optimizer::CombineLODsVisitor::apply(osg::Group& group)
{
    using namespace passes;
    if (!isFirstVisit(group)) return;
    traverse(group);
    if (!isExactly<osg::Group>(group)) return;

    unsigned numLODs = 0;
    for (unsigned i = 0; i < group.getNumChildren(); ++i) numLODs += isExactly<osg::LOD>(*group.getChild(i));
    if (numLODs > 1 && isLosslessOperationPermissible(&group) && !(inheritedState().at(group) & KeepsTraversalOrder) &&
        _groupList.insert(&group).second)
        _found.push_back(&group);
}

void Optimizer::CombineLODsVisitor::combineLODs()
{
    for (const auto& group : passes::takeInOrder(_found, _groupList))
        passes::combineLODsUnder(*group->asGroup(), *this);
}

} // namespace osgUtil
