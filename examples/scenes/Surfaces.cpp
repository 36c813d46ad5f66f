#include "Surfaces.h"

#include <osg/Geode>

#include <algorithm>
#include <cmath>

namespace demo
{
namespace
{

const double fullTurn = 2 * osg::PI;

osg::Vec3d aroundZ(double u, double radius, double z)
{
    return {radius * std::cos(u * fullTurn), radius * std::sin(u * fullTurn), z};
}

osg::Vec3d unit(osg::Vec3d vector)
{
    vector.normalize();
    return vector;
}

osg::Vec3d normalOf(const Surface& surface, double u, double v)
{
    // Measured just off the edges, which may shrink to a point.
    constexpr double step = 1e-4;
    v = std::clamp(v, 2 * step, 1 - 2 * step);
    return unit((surface(u + step, v) - surface(u - step, v)) ^ (surface(u, v + step) - surface(u, v - step)));
}

} // namespace

osg::ref_ptr<osg::Geometry> makeMesh(const Surface& surface, int columns, int rows)
{
    const osg::ref_ptr<osg::Vec3Array> points = new osg::Vec3Array, normals = new osg::Vec3Array;
    const osg::ref_ptr<osg::Vec2Array> coordinates = new osg::Vec2Array;
    for (int row = 0; row <= rows; ++row)
        for (int column = 0; column <= columns; ++column)
        {
            const double u = double(column) / columns, v = double(row) / rows;
            points->push_back(surface(u, v));
            normals->push_back(normalOf(surface, u, v));
            coordinates->push_back(osg::Vec2(u, v));
        }

    osg::ref_ptr<osg::Geometry> mesh = new osg::Geometry;
    mesh->setVertexArray(points.get());
    mesh->setNormalArray(normals.get(), osg::Array::BIND_PER_VERTEX);
    mesh->setTexCoordArray(0, coordinates.get());
    for (int row = 0; row < rows; ++row)
    {
        const osg::ref_ptr<osg::DrawElementsUInt> strip = new osg::DrawElementsUInt(GL_QUAD_STRIP);
        for (int column = 0; column <= columns; ++column)
            for (const int edge : {row + 1, row}) strip->push_back(edge * (columns + 1) + column);
        mesh->addPrimitiveSet(strip.get());
    }
    return mesh;
}

osg::ref_ptr<osg::Geometry> painted(osg::ref_ptr<osg::Geometry> mesh, const osg::Vec4& color)
{
    mesh->setColorArray(new osg::Vec4Array(1, &color), osg::Array::BIND_OVERALL);
    return mesh;
}

Surface sphere(double radius)
{
    return
        [=](double u, double v) { return aroundZ(u, radius * std::sin(v * osg::PI), -radius * std::cos(v * osg::PI)); };
}

Surface square(double side)
{
    return [=](double u, double v) { return osg::Vec3d(u - 0.5, v - 0.5, 0) * side; };
}

Surface flutedShaft(double radius, double height)
{
    return [=](double u, double v) {
        const double flute = 1 + 0.035 * std::cos(14 * u * fullTurn), taper = 1 - 0.18 * v * v;
        return aroundZ(u, radius * flute * taper, v * height);
    };
}

Surface torusKnot(double radius, double thickness)
{
    const auto spine = [=](double u) {
        return aroundZ(2 * u, radius * (1 + 0.42 * std::cos(3 * u * fullTurn)),
                       0.5 * radius * std::sin(3 * u * fullTurn));
    };
    return [=](double u, double v) {
        const osg::Vec3d ahead = unit(spine(u + 1e-4) - spine(u - 1e-4));
        const osg::Vec3d side = unit(ahead ^ osg::Vec3d(0, 0, 1)), up = side ^ ahead;
        return spine(u) + (side * std::cos(v * fullTurn) + up * std::sin(v * fullTurn)) * thickness;
    };
}

osg::ref_ptr<osg::Node> makeRing(double innerRadius, double outerRadius, double height)
{
    constexpr double bevel = 0.04;
    const osg::Vec2d outline[] = {{innerRadius, 0},
                                  {outerRadius - bevel, 0},
                                  {outerRadius, bevel},
                                  {outerRadius, height - bevel},
                                  {outerRadius - bevel, height},
                                  {innerRadius, height},
                                  {innerRadius, 0}};
    const osg::ref_ptr<osg::Geode> ring = new osg::Geode;
    for (std::size_t i = 1; i < std::size(outline); ++i)
    {
        const osg::Vec2d from = outline[i - 1], along = outline[i] - from;
        if (from.x() == 0 && along.x() == 0) continue;
        const Surface band = [=](double u, double v) {
            return aroundZ(u, from.x() + along.x() * v, from.y() + along.y() * v);
        };
        // Lighting is worked out at the vertices, so large faces need many.
        ring->addDrawable(makeMesh(band, 24 + int(outerRadius * 14), 1 + int(along.length() * 4)).get());
    }
    return ring.get();
}

} // namespace demo
