// SPATIALIZE_GROUPS.
#include <osgUtil/Optimizer>

#include "InheritedState.h"
#include "NodeKinds.h"
#include "Rewiring.h"
#include "Warming.h"
#include "osg/culling/FastPaths.h"

#include <array>

namespace osgUtil
{
namespace passes
{
namespace
{

struct PlacedChild
{
    osg::Vec3 center;
    unsigned index;
};

/// Builds a quadtree or octree over nodes that have no parent for the moment.
class CellTree
{
public:
    CellTree(const osg::NodeList& nodes, unsigned mostPerCell) : _nodes(nodes), _mostPerCell(mostPerCell) {}

    void fill(osg::Group& group, std::span<PlacedChild> children, bool isWarm = false)
    {
        // The nodes are adopted in another order than they lie in memory.
        constexpr std::size_t mostWarmed = 128;
        const bool warms = !isWarm && children.size() <= mostWarmed;
        if (warms) warm(children);

        osg::BoundingBoxd box;
        if (children.size() > _mostPerCell)
            for (const PlacedChild& child : children) box.expandBy(osg::Vec3d(child.center));
        if (!box.valid() || box._min == box._max)
        {
            for (const PlacedChild& child : children) group.addChild(_nodes[child.index]);
            return;
        }

        for (const std::size_t count : sortIntoCells(children, box))
        {
            if (count == 1) group.addChild(_nodes[children.front().index]);
            if (count > 1)
            {
                const osg::ref_ptr<osg::Group> cell = new osg::Group;
                fill(*cell, children.first(count), isWarm || warms);
                group.addChild(cell);
            }
            children = children.subspan(count);
        }
    }

private:
    void warm(std::span<const PlacedChild> children) const
    {
        for (const PlacedChild& child : children) osg::prefetch(&_nodes[child.index]);
        for (const PlacedChild& child : children) osg::prefetch<sizeof(osg::Group)>(_nodes[child.index].get());
        for (const PlacedChild& child : children)
            osg::prefetch(std::as_const(*_nodes[child.index]).getParents().data());
    }

    /// Halves the long sides of the box. Returns how many fell into each cell; their order within it is kept.
    std::array<std::size_t, 8> sortIntoCells(std::span<PlacedChild> children, const osg::BoundingBoxd& box)
    {
        const osg::Vec3d middle = box.center(), size = box._max - box._min;
        const double longSide = 0.7 * box.radius();
        const unsigned halved = (size.x() > longSide) | (size.y() > longSide) << 1 | (size.z() > longSide) << 2;
        const auto cellOf = [&](const PlacedChild& child) {
            const osg::Vec3& at = child.center;
            return halved & ((at.x() > middle.x()) | (at.y() > middle.y()) << 1 | (at.z() > middle.z()) << 2);
        };

        std::array<std::size_t, 8> counts{}, next{};
        for (const PlacedChild& child : children) ++counts[cellOf(child)];
        for (unsigned cell = 1; cell < 8; ++cell) next[cell] = next[cell - 1] + counts[cell - 1];
        _unsorted.assign(children.begin(), children.end());
        for (const PlacedChild& child : _unsorted) children[next[cellOf(child)]++] = child;
        return counts;
    }

    const osg::NodeList& _nodes;
    unsigned _mostPerCell;
    std::vector<PlacedChild> _unsorted;
};

bool hasPlace(const osg::Node& node)
{
    const osg::Transform* transform = node.asTransform();
    if (node.asCamera() || (transform && transform->getReferenceFrame() != osg::Transform::RELATIVE_RF)) return false;
    const osg::BoundingSphere& bound = node.getBound();
    return bound.valid() && std::isfinite(bound.center().length2());
}

struct Layout
{
    std::vector<PlacedChild> placed;
    std::vector<unsigned> placeless;

    explicit Layout(const osg::Group& group)
    {
        placed.reserve(group.getNumChildren());
        Warmer warmer(Arrays);
        for (unsigned i = 0; i < group.getNumChildren(); ++i)
        {
            warmer.approach(group, i);
            if (const osg::Node& child = *group.getChild(i); hasPlace(child))
                placed.push_back({child.getBound().center(), i});
            else
                placeless.push_back(i);
        }
    }

    bool isWorthSplitting(unsigned mostPerCell) const
    {
        const auto differs = [this](const PlacedChild& child) { return child.center != placed.front().center; };
        return placed.size() > mostPerCell && std::ranges::any_of(placed, differs);
    }

    void build(osg::Group& group, const osg::NodeList& children, unsigned mostPerCell)
    {
        for (const unsigned index : placeless) group.addChild(children[index]);
        CellTree(children, mostPerCell).fill(group, placed);
    }
};

/// Plans for a Group to take the Geode's place.
bool splitGeode(osg::Geode& geode, unsigned mostPerCell, Rewiring& rewiring)
{
    Layout layout(geode);
    if (geode.getNumParents() == 0 || addressesByPosition(geode) || !layout.isWorthSplitting(mostPerCell)) return false;

    osg::NodeList leaves = takeChildren(geode);
    for (auto& leaf : leaves)
    {
        const osg::ref_ptr<osg::Geode> wrapper = new osg::Geode;
        wrapper->addChild(leaf);
        leaf = wrapper;
    }
    const osg::ref_ptr<osg::Group> heir = makeGroupLike(geode);
    layout.build(*heir, leaves, mostPerCell);
    rewiring.succeed(geode, *heir);
    return true;
}

} // namespace
} // namespace passes

Optimizer::SpatializeGroupsVisitor::SpatializeGroupsVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, SPATIALIZE_GROUPS)
{}

void Optimizer::SpatializeGroupsVisitor::apply(osg::Group& group)
{
    using namespace passes;
    if (!isFirstVisit(group)) return;
    traverse(group);

    if (group.getNumChildren() < 2 || !isOperationPermissibleForObject(&group)) return;
    const bool isGeode = isExactly<osg::Geode>(group) && !isAtRoot() && !isDynamic(group);
    const bool isTransform = group.asTransform() && !group.asCamera() && osg::isOfLibraryClass(group);
    if (!(isGeode || isTransform || isExactly<osg::Group>(group)) || (inheritedState().at(group) & KeepsTraversalOrder))
        return;
    if (isGeode ? _geodesToDivideList.insert(group.asGeode()).second : _groupsToDivideList.insert(&group).second)
        _found.push_back(&group);
}

bool Optimizer::SpatializeGroupsVisitor::divide(unsigned int maxNumTreesPerCell)
{
    std::vector<osg::Node*> foundGeodes;
    std::ranges::copy_if(_found, std::back_inserter(foundGeodes), [](osg::Node* node) { return node->asGeode(); });
    const osg::NodeList groups = passes::takeInOrder(_found, _groupsToDivideList);

    bool splitAny = false;
    passes::Rewiring rewiring;
    for (const auto& group : groups) splitAny |= divide(group->asGroup(), maxNumTreesPerCell);
    for (const auto& geode : passes::takeInOrder(foundGeodes, _geodesToDivideList))
        splitAny |= passes::splitGeode(*geode->asGeode(), maxNumTreesPerCell, rewiring);
    rewiring.commit();
    return splitAny;
}

bool Optimizer::SpatializeGroupsVisitor::divide(osg::Group* group, unsigned int maxNumTreesPerCell)
{
    if (!group || group->getNumChildren() <= maxNumTreesPerCell || passes::addressesByPosition(*group)) return false;
    passes::Layout layout(*group);
    if (!layout.isWorthSplitting(maxNumTreesPerCell)) return false;
    layout.build(*group, passes::takeChildren(*group), maxNumTreesPerCell);
    return true;
}

bool Optimizer::SpatializeGroupsVisitor::divide(osg::Geode* geode, unsigned int maxNumTreesPerCell)
{
    passes::Rewiring rewiring;
    const bool split = geode && passes::splitGeode(*geode, maxNumTreesPerCell, rewiring);
    rewiring.commit();
    return split;
}

} // namespace osgUtil
