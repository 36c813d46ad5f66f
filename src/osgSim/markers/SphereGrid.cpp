#include "SphereGrid.h"

#include <cmath>

namespace osgSim
{
osg::Vec3d directionOf(double azimuth, double elevation)
{
    const double level = std::cos(elevation);
    return {level * std::sin(azimuth), level * std::cos(azimuth), std::sin(elevation)};
}

osg::ref_ptr<osg::Vec3Array> SphereGrid::vertices() const
{
    osg::ref_ptr<osg::Vec3Array> all = new osg::Vec3Array(at(columns, rows) + 1);
    for (unsigned int row = 0; row <= rows; ++row)
        for (unsigned int column = 0; column <= columns; ++column)
            (*all)[at(column, row)] = directionOf(std::lerp(azMin, azMax, double(column) / columns),
                                                  std::lerp(elevMin, elevMax, double(row) / rows));
    return all;
}

SphereGrid::Indices SphereGrid::triangles() const
{
    Indices corners;
    for (unsigned int row = 0; row < rows; ++row)
        for (unsigned int column = 0; column < columns; ++column)
        {
            const unsigned int low = at(column, row), high = at(column, row + 1);
            corners.insert(corners.end(), {low, high, low + 1, high, high + 1, low + 1});
        }
    return corners;
}

SphereGrid::Indices SphereGrid::outline() const
{
    Indices path;
    for (unsigned int column = 0; column < columns; ++column) path.push_back(at(column, 0));
    for (unsigned int row = 0; row < rows; ++row) path.push_back(at(columns, row));
    for (unsigned int column = columns; column > 0; --column) path.push_back(at(column, rows));
    for (unsigned int row = rows; row > 0; --row) path.push_back(at(0, row));
    path.push_back(at(0, 0));
    return path;
}
} // namespace osgSim
