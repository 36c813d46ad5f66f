// FLATTEN_BILLBOARDS.
#include <osgUtil/Optimizer>

#include "Baking.h"
#include "NodeKinds.h"
#include "Rewiring.h"

#include <unordered_map>

namespace osgUtil
{
namespace passes
{
namespace
{

/// The transforms under one group that only put a billboard somewhere.
struct Placements
{
    osg::ref_ptr<osg::Group> parent;
    std::vector<osg::MatrixTransform*> transforms;
};

bool onlyPlacesItsChild(const osg::MatrixTransform& transform)
{
    return transform.getNumChildren() == 1 && transform.getNumParents() == 1 && isStaticTransform(transform) &&
           isBare(transform) && isTranslation(transform.getMatrix()) && meetsLimits(transform, 0) &&
           !addressesByPosition(*transform.getParent(0));
}

std::vector<Placements> placementsOf(osg::Billboard& billboard, const osg::NodePathList& paths,
                                     const BaseOptimizerVisitor& rules)
{
    std::vector<Placements> all;
    std::unordered_map<const osg::Node*, std::size_t> indices;
    std::set<const osg::Node*> seen;
    for (const osg::NodePath& path : paths)
    {
        // Of a shorter path, the transform is the root.
        auto* transform = path.size() < 3 ? nullptr : asExactly<osg::MatrixTransform>(path[path.size() - 2]);
        if (!transform || !seen.insert(transform).second || !onlyPlacesItsChild(*transform) ||
            transform->getChild(0) != &billboard || !rules.isOperationPermissibleForObject(transform))
            continue;
        const auto [index, isNew] = indices.try_emplace(transform->getParent(0), all.size());
        if (isNew) all.push_back({transform->getParent(0), {}});
        all[index->second].transforms.push_back(transform);
    }
    std::erase_if(all, [](const Placements& placements) { return placements.transforms.size() < 2; });
    return all;
}

void repeatEntries(osg::Billboard& billboard, const std::vector<osg::MatrixTransform*>& transforms)
{
    osg::Billboard::PositionList positions;
    const osg::NodeList entries = takeChildren(billboard);
    for (const osg::MatrixTransform* transform : transforms)
        for (unsigned i = 0; i < entries.size(); ++i)
        {
            billboard.addChild(entries[i]);
            positions.emplace_back(transform->getMatrix().getTrans() + billboard.getPosition(i));
        }
    billboard.setPositionList(positions);
}

} // namespace
} // namespace passes

Optimizer::FlattenBillboardVisitor::FlattenBillboardVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, FLATTEN_BILLBOARDS)
{}

void Optimizer::FlattenBillboardVisitor::reset()
{
    _billboards.clear();
    _found.clear();
}

void Optimizer::FlattenBillboardVisitor::apply(osg::Billboard& billboard)
{
    using namespace passes;
    if (!isShared(billboard) || !isExactly<osg::Billboard>(billboard) || isDynamic(billboard) ||
        hasCallbacks(billboard) || hasOwnBound(billboard) || !isOperationPermissibleForObject(&billboard))
        return;
    NodePathList& paths = _billboards[&billboard];
    if (paths.empty()) _found.push_back(&billboard);
    paths.push_back(getNodePath());
}

void Optimizer::FlattenBillboardVisitor::process()
{
    passes::Rewiring rewiring;
    for (osg::Node* node : _found)
    {
        const auto entry = _billboards.find(static_cast<osg::Billboard*>(node));
        if (entry == _billboards.end()) continue;
        osg::Billboard& billboard = *entry->first;
        for (const auto& [parent, transforms] : passes::placementsOf(billboard, entry->second, *this))
        {
            const bool hasOtherUsers = transforms.size() < billboard.getNumParents();
            osg::Billboard* flat = hasOtherUsers ? new osg::Billboard(billboard) : &billboard;
            passes::repeatEntries(*flat, transforms);
            parent->addChild(flat);
            for (auto transform = transforms.rbegin(); transform != transforms.rend(); ++transform)
                passes::takeChildren(**transform);
            for (osg::MatrixTransform* transform : transforms) rewiring.remove(*transform);
        }
    }
    rewiring.commit();
    reset();
}

} // namespace osgUtil
