#pragma once

#include "Frames.h"
#include "Line.h"

#include <osg/Geometry>

// The core of segments and rays.
namespace osgUtil::intersect
{

struct TriangleHit
{
    double t;
    unsigned primitive;
    std::array<unsigned, 3> corners;
    std::array<double, 3> weights;
    osg::Vec3 normal;
};

/// Either side of a triangle counts, and a quad counts as one primitive. Any limit leaves at most one hit.
std::vector<TriangleHit> findHits(const IntersectionVisitor& iv, const osg::Drawable& drawable, const Line& line,
                                  Intersector::IntersectionLimit limit);

/// Numbers only the triangles, as a TriangleFunctor does.
std::vector<TriangleHit> findHitsByTriangle(const osg::Drawable& drawable, const Line& line);

/// Fills in all but the ratio or distance.
template<class Intersection>
Intersection describe(IntersectionVisitor& iv, osg::Drawable* drawable, const Line& line, const TriangleHit& found)
{
    auto hit = hitOn<Intersection>(iv, drawable);
    hit.localIntersectionPoint = line.at(found.t);
    hit.localIntersectionNormal = found.normal;
    hit.primitiveIndex = found.primitive;
    if (!drawable->asGeometry()) return hit;

    hit.indexList.reserve(3);
    hit.ratioList.reserve(3);
    for (int k = 0; k < 3; ++k)
    {
        if (found.weights[k] == 0) continue;
        hit.indexList.push_back(found.corners[k]);
        hit.ratioList.push_back(found.weights[k]);
    }
    return hit;
}

inline osg::Vec3 worldNormal(const osg::Vec3& normal, const osg::Matrix* localToWorld)
{
    return localToWorld ? osg::Matrix::transform3x3(osg::Matrix::inverse(*localToWorld), normal) : normal;
}

} // namespace osgUtil::intersect
