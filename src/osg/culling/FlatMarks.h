#pragma once

#include <osg/Node>

namespace osg
{
/// What a node notes about the summaries that have been made of it, so that an edit can withdraw them.
struct FlatMarks
{
    enum Bits : unsigned
    {
        Copied = 1,     ///< it is among the items of an ancestor's FlatGroup
        Flattened = 2,  ///< its own FlatGroup has its structure, or it was found not to need one
        Moved = 4,      ///< but a matrix in that has changed
        ChildBound = 8, ///< a Transform has its children's sphere
        OneEdit = 16,   ///< counts the edits that have withdrawn a FlatGroup
        Edits = 3 * OneEdit,
        OneVisit = 64, ///< counts the culls since its last edit
        Visits = 63 * OneVisit
    };

    static unsigned of(const Node& node) { return node._flatMarks.load(std::memory_order_acquire); }
    static void add(const Node& node, unsigned marks) { node._flatMarks.fetch_or(marks, std::memory_order_release); }
    /// For edits, which no cull overlaps, and for the cull that holds FlatGroup's lock.
    static void set(const Node& node, unsigned marks)
    {
        if (marks != of(node)) node._flatMarks.store(marks, std::memory_order_release);
    }

    /// Copying a node that keeps being edited would cost more than it saves.
    static bool isRestless(const Node& node) { return (of(node) & Edits) == Edits; }
};
} // namespace osg
