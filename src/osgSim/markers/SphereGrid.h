#pragma once

#include <osg/Array>

#include <vector>

namespace osgSim
{
/// The vertices of a segment of the unit ball: the centre, then rows of equal elevation from the lowest.
struct SphereGrid
{
    using Indices = std::vector<unsigned int>;
    static constexpr unsigned int center = 0;

    double azMin, azMax, elevMin, elevMax;
    unsigned int columns, rows; ///< of facets

    osg::ref_ptr<osg::Vec3Array> vertices() const;
    unsigned int at(unsigned int column, unsigned int row) const { return 1 + row * (columns + 1) + column; }

    /// The spherical part, facing outwards.
    Indices triangles() const;
    /// Round the spherical part from its first corner, and back to that.
    Indices outline() const;
};

osg::Vec3d directionOf(double azimuth, double elevation);
} // namespace osgSim
