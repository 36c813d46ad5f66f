#include "FlatGroup.h"

#include "FastPaths.h"

#include <osg/Geode>
#include <osg/LOD>
#include <osg/MatrixTransform>
#include <osg/PositionAttitudeTransform>
#include <osg/ShapeDrawable>
#include <osg/StateSetSwitchNode>
#include <osg/Switch>

#include <mutex>
#include <optional>

namespace osg
{
namespace
{
/// A larger child gets a FlatGroup of its own, so that an edit withdraws little.
constexpr std::size_t mostItemsOfAChild = 256;
/// So does a larger shared subgraph, which would otherwise be copied for each of its parents.
constexpr std::size_t mostItemsOfASharedNode = 12;
constexpr std::size_t fewestItems = 8;

/// Recursive, since reading a placement computes bounds, and computing a bound may read placements.
std::recursive_mutex& flatteningMutex()
{
    static std::recursive_mutex mutex;
    return mutex;
}

std::optional<FlatItem::Kind> flatKindOf(const Node& node)
{
    using enum FlatItem::Kind;
    if (node.getCullCallback() || FlatMarks::isRestless(node)) return std::nullopt;
    if (isExactly<Geometry>(node) || isExactly<ShapeDrawable>(node)) return Drawable;
    if (isExactly<Geode>(node) || isExactly<osg::Group>(node) || isExactly<Switch>(node)) return Group;
    if (isExactly<StateSetSwitchNode>(node)) return StateSwitch;
    if (isExactly<LOD>(node) && static_cast<const LOD&>(node).getRangeMode() == LOD::DISTANCE_FROM_EYE_POINT)
        return Lod;
    if (!isExactly<MatrixTransform>(node) && !isExactly<PositionAttitudeTransform>(node)) return std::nullopt;
    return node.asTransform()->getReferenceFrame() == Transform::RELATIVE_RF ? std::optional(Transform) : std::nullopt;
}
} // namespace

class FlatGroup::Builder
{
public:
    static ref_ptr<FlatGroup> build(const Group& group)
    {
        ref_ptr<FlatGroup> flat = new FlatGroup;
        Builder builder(*flat);
        for (unsigned i = 0; i < group._children.size(); ++i) builder.addChild(*group._children[i], i);
        if (flat->_items.size() < fewestItems) return nullptr;

        flat->_items.shrink_to_fit();
        flat->_matrices.shrink_to_fit();
        for (const FlatItem& item : flat->_items) FlatMarks::add(*item.node, FlatMarks::Copied);
        return flat;
    }

private:
    explicit Builder(FlatGroup& target) : _flat(target) {}

    void cutBackTo(std::size_t items, std::size_t matrices)
    {
        _flat._items.resize(items);
        _flat._matrices.resize(matrices);
        while (!_flat._movers.empty() && _flat._movers.back() >= items) _flat._movers.pop_back();
    }

    void addChild(Node& child, std::uint32_t index)
    {
        const auto first = std::uint32_t(_flat._items.size());
        const std::size_t matrices = _flat._matrices.size();
        if (!add(child, first + mostItemsOfAChild)) return cutBackTo(first, matrices);

        if (_flat._runs.empty() || _flat._runs.back().endChild != index) _flat._runs.push_back({index, 0, first, 0});
        _flat._runs.back().endChild = index + 1;
        _flat._runs.back().endItem = std::uint32_t(_flat._items.size());
    }

    /// Returns false if the subgraph is not plain, or takes the number of items past the limit.
    bool add(Node& node, std::size_t limit)
    {
        const std::size_t index = _flat._items.size();
        const std::optional<FlatItem::Kind> kind = flatKindOf(node);
        if (!kind || index >= limit) return false;
        if (node.getNumParents() > 1) limit = std::min(limit, index + mostItemsOfASharedNode);

        const std::size_t matrices = _flat._matrices.size();
        FlatItem& item = open(*kind, node);
        item.stateset = node.getStateSet();
        if (*kind == FlatItem::Kind::Transform) _flat._matrices.emplace_back();
        item.sphere.matrix = std::uint32_t(matrices);
        _flat.readPlacement(item);

        const Group* group = node.asGroup();
        if (group &&
            !(*kind == FlatItem::Kind::Lod ? addLevels(static_cast<LOD&>(node), limit) : addChildren(*group, limit)))
            return false;
        close(index, matrices);
        return true;
    }

    bool addChildren(const Group& group, std::size_t limit)
    {
        const Switch* selector = group.asSwitch();
        for (unsigned i = 0; i < group._children.size(); ++i)
            if ((!selector || selector->getValue(i)) && !add(*group._children[i], limit)) return false;
        return true;
    }

    bool addLevels(LOD& lod, std::size_t limit)
    {
        const std::size_t first = _flat._items.size(), matrices = _flat._matrices.size();
        for (unsigned i = 0; i < std::min(lod.getNumChildren(), lod.getNumRanges()); ++i)
        {
            const std::size_t index = _flat._items.size();
            open(FlatItem::Kind::Level, lod).level = {lod.getCenter(), lod.getMinRange(i), lod.getMaxRange(i)};
            if (!add(*lod.getChild(i), limit)) return false;
            _flat._items[index].size = std::uint16_t(_flat._items.size() - index);
        }
        // Only the first level's centre is read.
        if (_flat._matrices.size() > matrices) _flat._movers.push_back(std::uint32_t(first));
        return true;
    }

    FlatItem& open(FlatItem::Kind kind, Node& node)
    {
        FlatItem& item = _flat._items.emplace_back();
        item.kind = kind;
        item.node = &node;
        item.mask = node.getNodeMask();
        return item;
    }

    void close(std::size_t index, std::size_t matricesBefore)
    {
        _flat._items[index].size = std::uint16_t(_flat._items.size() - index);
        if (_flat._matrices.size() > matricesBefore) _flat._movers.push_back(std::uint32_t(index));
    }

    FlatGroup& _flat;
};

const FlatGroup* FlatGroup::update(const Group& group)
{
    const std::lock_guard lock(flatteningMutex());
    const unsigned marks = FlatMarks::of(group);
    if (!(marks & FlatMarks::Flattened))
    {
        const unsigned patience = FlatMarks::isRestless(group) ? 16 : 2;
        if ((marks & FlatMarks::Visits) < patience * FlatMarks::OneVisit)
        {
            FlatMarks::set(group, marks + FlatMarks::OneVisit);
            return nullptr;
        }
        group._flatGroup = Builder::build(group);
    }
    auto* flat = static_cast<FlatGroup*>(group._flatGroup.get());
    if (flat && (marks & FlatMarks::Moved)) flat->readPlacementsAgain();
    FlatMarks::set(group, (FlatMarks::of(group) & ~FlatMarks::Moved) | FlatMarks::Flattened);
    return flat;
}

void FlatGroup::followMoves(const Group& group)
{
    constexpr unsigned wanted = FlatMarks::Flattened | FlatMarks::Moved;
    if ((FlatMarks::of(group) & (wanted | FlatMarks::Copied)) != wanted) return;
    // A cull that has this lock may be waiting for the lock on bounds, which the caller has.
    if (const std::unique_lock lock(flatteningMutex(), std::try_to_lock); lock) update(group);
}

void FlatGroup::readPlacement(FlatItem& item)
{
    const Node& node = *item.node;
    if (item.kind == FlatItem::Kind::Level)
    {
        item.level.center = static_cast<const LOD&>(node).getCenter();
        return;
    }
    if (item.kind == FlatItem::Kind::Drawable)
        item.box = static_cast<const Drawable&>(node).getBoundingBox();
    else
        item.sphere.bound = node.getBound();
    item.canBeCulled = node.isCullingActive();
    if (item.kind != FlatItem::Kind::Transform) return;

    Matrix& matrix = _matrices[item.sphere.matrix];
    if (isExactly<MatrixTransform>(node))
        matrix = static_cast<const MatrixTransform&>(node).getMatrix();
    else
    {
        matrix.makeIdentity();
        node.asTransform()->computeLocalToWorldMatrix(matrix, nullptr);
    }
}

void FlatGroup::readPlacementsAgain()
{
    constexpr std::size_t lookAhead = 8;
    for (std::size_t i = 0; i < _movers.size(); ++i)
    {
        if (i + 3 * lookAhead < _movers.size()) prefetch<sizeof(FlatItem)>(&_items[_movers[i + 3 * lookAhead]]);
        if (i + 2 * lookAhead < _matrices.size()) prefetch<sizeof(Matrix)>(&_matrices[i + 2 * lookAhead]);
        if (i + lookAhead < _movers.size()) prefetchPlacement(_items[_movers[i + lookAhead]].node);
        readPlacement(_items[_movers[i]]);
    }
}
} // namespace osg
