#pragma once

#include <osg/Geometry>

#include <functional>

namespace demo
{

/// Gives a point for u and v in [0, 1]. Seen from the front, u runs to the right and v upwards.
using Surface = std::function<osg::Vec3d(double u, double v)>;

/// Quad strips with normals, and (u, v) as the texture coordinates of unit 0.
osg::ref_ptr<osg::Geometry> makeMesh(const Surface& surface, int columns, int rows);

/// Gives the mesh one colour, and returns it.
osg::ref_ptr<osg::Geometry> painted(osg::ref_ptr<osg::Geometry> mesh, const osg::Vec4& color);

Surface sphere(double radius);
Surface square(double side);
Surface flutedShaft(double radius, double height);
Surface torusKnot(double radius, double thickness);

/// A ring with a rectangular section and bevelled edges, standing on z = 0. An inner radius of 0 makes a disc.
osg::ref_ptr<osg::Node> makeRing(double innerRadius, double outerRadius, double height);

} // namespace demo
