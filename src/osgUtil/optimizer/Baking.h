#pragma once

// What it takes to move one node by a matrix, with no transform above it.

#include "ArrayBaker.h"

#include <osg/Transform>

namespace osgUtil::passes
{

/// What a node asks of a matrix that is baked into it. Matrices that each meet a limit have a product that does.
enum Limit : unsigned
{
    EvenScale = 1 << 0,
    NoMirror = 1 << 1,
    NoTurn = 1 << 2,
    NoMatrix = 1 << 3
};

/// Leaves out the node's children, state and permissions.
unsigned bakingLimitsOf(const osg::Node& node);

/// Also false if the matrix is singular or projective, or moves things so far that floats cannot hold their shape.
bool meetsLimits(const osg::Transform& transform, unsigned limits);

/// The part of a matrix above a Billboard that goes into its drawables.
osg::Matrix matrixForDrawablesOf(const osg::Billboard& billboard, const osg::Matrix& matrix);

/// Moves the node's own vertices, centre or positions.
void bakeInto(osg::Node& node, const osg::Matrix& matrix, ArrayBaker& arrays);

} // namespace osgUtil::passes
