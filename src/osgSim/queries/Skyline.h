#pragma once

#include <osg/Vec3d>

#include <vector>

namespace osgSim
{
struct ProfilePoint
{
    double distance, height;
    osg::Vec3d position;
};

struct ProfileEdge
{
    ProfilePoint from, to;
};

/// The corners of the edges' upper envelope, by distance. A step has two corners at one distance, and corners that are
/// within the tolerance of each other count as one.
std::vector<ProfilePoint> skylineOf(std::vector<ProfileEdge> edges, double tolerance);
} // namespace osgSim
