#pragma once

#include "PointerMap.h"

#include <osg/Node>

namespace osgUtil::passes
{

/// Ways in which state lets the picture show a change that would otherwise be invisible.
enum Trait : unsigned
{
    ReadsObjectSpace = 1 << 0, ///< or is placed by the model-view matrix
    SortsByDepth = 1 << 1,
    KeepsTraversalOrder = 1 << 2,
    ReadsVertexNumbers = 1 << 3,
    ShadesFlat = 1 << 4,
    DrawsOutlines = 1 << 5,
    SamplesFreely = 1 << 6, ///< may read any texture at any coordinates
    SteersATexture = 1 << 7 ///< overrides the texture of some unit, or changes how it is read
};

/// Whether the StateSet changes where or how the unit's texture is read.
bool altersSampling(const osg::StateSet& stateSet, unsigned unit);

/// Finds the traits of nodes. It errs towards too many: one that is set anywhere above counts, even if it is undone
/// further down. Answers are remembered, so an instance is good only until state or ancestors change.
class InheritedState
{
public:
    /// Of the node's own StateSets, slots included.
    unsigned own(osg::Node& node);
    /// Of every ancestor, within the scene being optimized or not.
    unsigned above(osg::Node& node);
    unsigned at(osg::Node& node) { return own(node) | above(node); }

private:
    unsigned of(const osg::StateSet& stateSet);
    unsigned of(const osg::StateAttribute& attribute);
    unsigned atAncestor(osg::Node& node);

    PointerMap<unsigned> _known;
};

} // namespace osgUtil::passes
