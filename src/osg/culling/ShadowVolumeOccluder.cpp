#include <osg/ShadowVolumeOccluder>

#include "osg/culling/PolygonClipping.h"

#include <osg/CullStack>
#include <osg/Geode>
#include <osg/Geometry>

#include <algorithm>
#include <numeric>
#include <optional>

namespace osg
{
namespace
{

/// What a polygon hides, in eye coordinates.
struct PolygonShadow
{
    Polytope space;
    ConvexOutline visiblePart;
    double volume = 0;
};

Plane planeFacing(Vec3d normal, const Vec3d& point, const Vec3d& inside)
{
    normal.normalize();
    return Plane(normal * (inside - point) < 0 ? -normal : normal, point);
}

Vec3d meanCorner(const ConvexOutline& outline)
{
    return std::accumulate(outline.begin(), outline.end(), Vec3d()) / double(outline.size());
}

ConvexOutline clipToSides(ConvexOutline outline, const Matrix& projection)
{
    Polytope frustum;
    frustum.setToUnitFrustum(false, false);
    frustum.transformProvidingInverse(projection);
    ConvexOutline scratch;
    for (const Plane& side : frustum.getPlaneList()) clipOutline(outline, side, scratch);
    return outline;
}

std::optional<PolygonShadow> castShadow(const ConvexPlanarPolygon& polygon, const Matrix& modelView,
                                        const Matrix& projection)
{
    ConvexOutline outline;
    for (const Vec3& corner : polygon.getVertexList()) outline.push_back(Vec3d(corner) * modelView);
    PolygonShadow shadow;
    shadow.visiblePart = clipToSides(outline, projection);
    if (shadow.visiblePart.size() < 3) return std::nullopt;

    const bool parallel = projection(2, 3) == 0;
    const auto sightLine = [&](const Vec3d& point) { return parallel ? Vec3d(0, 0, -1) : point; };
    const Vec3d middle = meanCorner(outline);

    Polytope::PlaneList planes;
    Vec3d normal;
    for (std::size_t i = 0; i < outline.size(); ++i)
    {
        const Vec3d &from = outline[i], &to = outline[(i + 1) % outline.size()];
        if (from == to) continue;
        normal += (from - middle) ^ (to - middle);
        // An edge that is out of view bounds nothing, and without it things that leave the view can still be hidden.
        const Plane side = planeFacing((to - from) ^ sightLine(from), from, middle);
        const auto touches = [&](const Vec3d& corner) { return side.distance(corner) < 1e-6 * corner.length(); };
        if (std::ranges::any_of(shadow.visiblePart, touches)) planes.push_back(side);
    }
    if (normal * sightLine(middle) == 0) return std::nullopt;
    planes.push_back(planeFacing(normal, middle, middle + sightLine(middle)));
    // A Polytope ignores planes beyond its mask, which would hide too much.
    if (planes.size() > 8 * sizeof(Polytope::ClippingMask)) return std::nullopt;
    shadow.space.set(planes);
    shadow.space.getReferenceVertexList().assign(shadow.visiblePart.begin(), shadow.visiblePart.end());

    ConvexOutline projected = shadow.visiblePart;
    for (Vec3d& corner : projected) corner = corner * projection;
    shadow.volume = volumeBehindOutline(projected, projection);
    return shadow;
}

/// Lines around the visible part of the polygon, and from its corners to the far plane.
ref_ptr<Geode> drawShadow(const ConvexOutline& front, const Matrix& modelView, const Matrix& projection)
{
    const Matrix eyeToLocal = Matrix::inverse(modelView), deviceToLocal = Matrix::inverse(modelView * projection);
    ref_ptr<Vec3Array> ends = new Vec3Array;
    for (std::size_t i = 0; i < front.size(); ++i)
    {
        const Vec3d projected = front[i] * projection;
        const Vec3d next = front[(i + 1) % front.size()] * eyeToLocal;
        for (const Vec3d& end : {next, Vec3d(projected.x(), projected.y(), 1) * deviceToLocal})
        {
            ends->push_back(front[i] * eyeToLocal);
            ends->push_back(end);
        }
    }
    ref_ptr<Geometry> lines = new Geometry;
    lines->setVertexArray(ends.get());
    lines->addPrimitiveSet(new DrawArrays(GL_LINES, 0, ends->size()));
    lines->getOrCreateStateSet()->setMode(GL_LIGHTING, StateAttribute::OFF);
    ref_ptr<Geode> geode = new Geode;
    geode->addDrawable(lines.get());
    return geode;
}

template<class Shape> bool isHiddenBy(Polytope& volume, const ShadowVolumeOccluder::HoleList& holes, const Shape& shape)
{
    const auto misses = [&](const Polytope& hole) {
        return std::ranges::any_of(hole.getPlaneList(), [&](const Plane& side) { return side.intersect(shape) < 0; });
    };
    if (!volume.containsAllOf(shape)) return false;
    // An empty mask would mean a disabled occluder to the parts of the shape that are tested next.
    volume.setResultMask(volume.getCurrentMask());
    return std::ranges::all_of(holes, misses);
}

} // namespace

bool ShadowVolumeOccluder::computeOccluder(const NodePath& nodePath, const ConvexPlanarOccluder& occluder,
                                           CullStack& cullStack, bool createDrawables)
{
    const Matrix& modelView = *cullStack.getModelViewMatrix();
    const RefMatrix* projection = cullStack.getProjectionMatrix();
    const std::optional<PolygonShadow> shadow = castShadow(occluder.getOccluder(), modelView, *projection);
    if (!shadow) return false;

    _nodePath = nodePath;
    _projectionMatrix = projection;
    _occluderVolume = shadow->space;
    _holeList.clear();
    double volume = shadow->volume;
    for (const ConvexPlanarPolygon& polygon : occluder.getHoleList())
        if (const std::optional<PolygonShadow> hole = castShadow(polygon, modelView, *projection))
        {
            _holeList.push_back(hole->space);
            volume -= hole->volume;
        }
    _volume = volume / cullStack.getFrustumVolume();

    if (Group* owner = createDrawables && !nodePath.empty() ? nodePath.back()->asGroup() : nullptr)
        owner->addChild(drawShadow(shadow->visiblePart, modelView, *projection).get());
    return true;
}

void ShadowVolumeOccluder::disableResultMasks() { _occluderVolume.setResultMask(0); }

// Holes are always tested against all their planes.
void ShadowVolumeOccluder::pushCurrentMask() { _occluderVolume.pushCurrentMask(); }

void ShadowVolumeOccluder::popCurrentMask() { _occluderVolume.popCurrentMask(); }

bool ShadowVolumeOccluder::matchProjectionMatrix(const Matrix& matrix) const
{
    return _projectionMatrix && matrix == *_projectionMatrix;
}

bool ShadowVolumeOccluder::contains(const std::vector<Vec3>& vertices)
{
    return isHiddenBy(_occluderVolume, _holeList, vertices);
}

bool ShadowVolumeOccluder::contains(const BoundingSphere& bound)
{
    return isHiddenBy(_occluderVolume, _holeList, bound);
}

bool ShadowVolumeOccluder::contains(const BoundingBox& bound) { return isHiddenBy(_occluderVolume, _holeList, bound); }

void ShadowVolumeOccluder::transformProvidingInverse(const Matrix& matrix)
{
    _occluderVolume.transformProvidingInverse(matrix);
    for (Polytope& hole : _holeList) hole.transformProvidingInverse(matrix);
}

} // namespace osg
