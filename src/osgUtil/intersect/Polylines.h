#pragma once

#include <osg/Vec4d>

#include <array>
#include <vector>

namespace osgUtil::intersect
{

/// The fourth component of each end is a value that is carried along.
using Piece = std::array<osg::Vec4d, 2>;

/// Chains pieces whose ends are exactly equal. Repeated pieces count once, and a loop ends with its first point.
std::vector<std::vector<osg::Vec4d>> joinPieces(const std::vector<Piece>& pieces);

} // namespace osgUtil::intersect
