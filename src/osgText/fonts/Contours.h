#pragma once

#include <osg/Vec2>

#include <vector>

namespace osgText
{
using Contour = std::vector<osg::Vec2>;

/// The boundary of all that the contours wind round: free of crossings, with the inside on its left.
std::vector<Contour> boundaryOf(const std::vector<Contour>& contours);

/// The corners of anticlockwise triangles that cover what lies on the left of the contours.
std::vector<osg::Vec2> trianglesInside(const std::vector<Contour>& contours);
} // namespace osgText
