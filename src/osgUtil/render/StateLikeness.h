// What decides whether the leaves of different StateSets can share a draw call, and change places to do so.
#pragma once

#include <osg/Material>
#include <osgUtil/RenderBin>

namespace osgUtil
{
/// Merging states takes programs of its own, which a few state changes are not worth.
constexpr unsigned fewestSavedChanges = 24;

/// What the library may do with the leaves in a state, from the least to the most.
enum class Liberty
{
    None,
    Merge,  ///< their Materials may go with the instances
    Reorder ///< the depth test alone decides what is seen
};

/// A StateSet's Material, and a hash of all its other modes and attributes.
struct Likeness
{
    std::uint64_t hash = 0;
    const osg::StateSet::RefAttributePair* material = nullptr;
};

Likeness likenessOf(const osg::StateSet& stateset);

/// Holds for all StateSets with the same hash.
Liberty libertyOf(const osg::StateSet& stateset);

/// What the StateSets on a path, and those of the bins around it, leave to those below.
struct Inheritance
{
    Liberty liberty = Liberty::None;
    const osg::StateAttribute* material = nullptr;
};

Inheritance inheritanceOf(const StateGraph* graph, const RenderBin& bin);
} // namespace osgUtil
