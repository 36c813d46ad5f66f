#pragma once

#include "FlatMarks.h"

#include <osg/Group>

#include <span>

namespace osg
{
/// One node of a FlatGroup. Items are in the order of a traversal, each followed by those below it.
struct FlatItem
{
    enum class Kind : std::uint8_t
    {
        Group,
        StateSwitch, ///< a StateSetSwitchNode, which is asked for its StateSet
        Transform,
        Lod,
        Level, ///< no node: the items below it are one child of an LOD
        Drawable
    };

    struct Sphere
    {
        BoundingSphere bound;
        std::uint32_t matrix; ///< of a Transform
    };

    struct Level
    {
        Vec3 center;
        float nearest, farthest;
    };

    FlatItem() : sphere{} {}

    Kind kind = Kind::Group;
    bool canBeCulled = false;
    std::uint16_t size = 1; ///< this item and those below it
    Node::NodeMask mask = 0;
    Node* node = nullptr;
    const StateSet* stateset = nullptr;
    union
    {
        Sphere sphere;
        Level level;
        BoundingBox box; ///< of a Drawable
    };
};

/// All that cull reads from the small, plain subgraphs below a Group, in arrays. Walking the nodes themselves costs
/// a dozen cache misses for each object.
///
/// A subgraph is plain if it has no cull callback and only the library's commonest classes, so that no application
/// can tell whether it was traversed. Any edit to one withdraws the FlatGroup, but a new matrix is only read again.
class OSG_EXPORT FlatGroup : public Referenced
{
public:
    /// Neighbouring children that are all plain.
    struct Run
    {
        std::uint32_t firstChild, endChild, firstItem, endItem;
    };

    /// Counts a visit by cull. Null unless the group is large enough and has been left alone for some visits.
    /// Safe on several threads.
    static const FlatGroup* of(const Group& group)
    {
        if (isCurrent(group)) return static_cast<const FlatGroup*>(group._flatGroup.get());
        return FlatMarks::of(group) & FlatMarks::Copied ? nullptr : update(group);
    }

    /// For a group that has just computed its bound: reads what has moved while it is still in the cache.
    static void followMoves(const Group& group);

    /// False once anything in it has been edited.
    bool isCurrentCopyOf(const Group& group) const { return isCurrent(group) && group._flatGroup.get() == this; }

    std::span<const Run> runs() const { return _runs; }
    const FlatItem* items() const { return _items.data(); }
    const Matrix& matrixOf(const FlatItem& transform) const { return _matrices[transform.sphere.matrix]; }

private:
    class Builder;

    static bool isCurrent(const Group& group)
    {
        return (FlatMarks::of(group) & (FlatMarks::Flattened | FlatMarks::Moved)) == FlatMarks::Flattened;
    }
    static const FlatGroup* update(const Group& group);
    void readPlacement(FlatItem& item);
    void readPlacementsAgain();

    std::vector<Run> _runs;
    std::vector<FlatItem> _items;
    std::vector<Matrix> _matrices;
    std::vector<std::uint32_t> _movers; ///< the items that are a Transform or above one
};
} // namespace osg
