#include <osgUtil/CullVisitor>

#include "osg/culling/BoundTests.h"
#include "osg/culling/EyeDistances.h"
#include "osg/culling/PolygonClipping.h"

#include <osg/TemplatePrimitiveFunctor>

#include <algorithm>
#include <tuple>

namespace osgUtil
{
namespace
{

using osg::DepthRange;

/// Takes the primitives that a TemplatePrimitiveFunctor finds.
struct ClippedDepths
{
    void operator()(const osg::Vec3& a, bool) { include({a}); }
    void operator()(const osg::Vec3& a, const osg::Vec3& b, bool) { include({a, b}); }
    void operator()(const osg::Vec3& a, const osg::Vec3& b, const osg::Vec3& c, bool) { include({a, b, c}); }
    void operator()(const osg::Vec3& a, const osg::Vec3& b, const osg::Vec3& c, const osg::Vec3& d, bool)
    {
        // A quad need not be flat, and then only its triangles can be clipped.
        include({a, b, c});
        include({a, c, d});
    }

    void include(std::initializer_list<osg::Vec3> corners)
    {
        // What reaches behind the eye counts in full, since an orthographic view shows it.
        if (std::ranges::all_of(corners, [&](const osg::Vec3d& corner) { return eye.distance(corner) < 0; })) return;
        outline.assign(corners.begin(), corners.end());
        for (const osg::Plane& plane : planes) osg::clipOutline(outline, plane, scratch);
        for (const osg::Vec3d& corner : outline)
        {
            const double depth = eye.distance(corner);
            range = {std::min(range.nearest, depth), std::max(range.farthest, depth)};
        }
    }

    osg::Plane eye; ///< heights above it are depths
    osg::Polytope::PlaneList planes;
    osg::ConvexOutline outline, scratch;
    DepthRange range;
};

DepthRange depthsOfPrimitives(const osg::Matrix& modelView, const osg::Polytope::PlaneList& planes,
                              const osg::Drawable& drawable)
{
    osg::TemplatePrimitiveFunctor<ClippedDepths> depths;
    // A drawable that does not show its primitives must still not be clipped.
    if (!drawable.supports(depths)) return depthsOfBox(drawable.getBoundingBox(), modelView);

    depths.eye.set(modelView.postMult(osg::Vec4d(0, 0, -1, 0)));
    depths.planes = planes;
    drawable.accept(depths);
    return depths.range;
}

} // namespace

void CullVisitor::MatrixPlanesDrawables::set(const osg::Matrix& matrix, const osg::Drawable* drawable,
                                             const osg::Polytope& frustum)
{
    _drawable = drawable;
    _matrix = matrix;
    _planes.clear();
    const osg::Polytope::PlaneList& planes = frustum.getPlaneList();
    for (std::size_t i = 0; i < std::min<std::size_t>(planes.size(), 32); ++i)
        if (frustum.getResultMask() >> i & 1) _planes.push_back(planes[i]);
}

CullVisitor::value_type CullVisitor::computeNearestPointInFrustum(const osg::Matrix& matrix,
                                                                  const osg::Polytope::PlaneList& planes,
                                                                  const osg::Drawable& drawable)
{
    return depthsOfPrimitives(matrix, planes, drawable).nearest;
}

CullVisitor::value_type CullVisitor::computeFurthestPointInFrustum(const osg::Matrix& matrix,
                                                                   const osg::Polytope::PlaneList& planes,
                                                                   const osg::Drawable& drawable)
{
    return depthsOfPrimitives(matrix, planes, drawable).farthest;
}

bool CullVisitor::widenDepthRange(double nearest, double farthest)
{
    if (farthest < 0) return false;
    _computed_znear = std::min(_computed_znear, nearest);
    _computed_zfar = std::max(_computed_zfar, farthest);
    return true;
}

bool CullVisitor::updateCalculatedNearFar(const osg::Matrix& matrix, const osg::BoundingBox& box)
{
    const DepthRange range = depthsOfBox(box, matrix);
    return !box.valid() || widenDepthRange(range.nearest, range.farthest);
}

// The depths come from the matrix that is passed, so a billboard needs no treatment of its own.
bool CullVisitor::updateCalculatedNearFar(const osg::Matrix& matrix, const osg::Drawable& drawable, bool)
{
    const osg::BoundingBox& box = drawable.getBoundingBox();
    if (!box.valid()) return true;
    const DepthRange range = depthsOfBox(box, matrix);
    if (_computeNearFar < COMPUTE_NEAR_FAR_USING_PRIMITIVES) return widenDepthRange(range.nearest, range.farthest);

    if (range.farthest < 0) return false;
    addPrimitiveCandidate(matrix, drawable, range.nearest, range.farthest);
    return true;
}

void CullVisitor::updateCalculatedNearFar(const osg::Vec3& position)
{
    const double depth = osg::eyeDepth(position, peekModelView());
    widenDepthRange(depth, depth);
}

void CullVisitor::addPrimitiveCandidate(const osg::Matrix& matrix, const osg::Drawable& drawable, double nearest,
                                        double farthest)
{
    if (_computeNearFar == COMPUTE_NEAR_USING_PRIMITIVES) _computed_zfar = std::max(_computed_zfar, farthest);
    const bool mayBeNearest = nearest<_computed_znear, mayBeFarthest = farthest> _computed_zfar;
    if (!mayBeNearest && !mayBeFarthest) return;

    MatrixPlanesDrawables candidate{matrix, &drawable, {}};
    if (!_projectionCullingStack.empty())
        for (const osg::Plane& side : _projectionCullingStack.back().getFrustum().getPlaneList())
            if (const osg::Plane local(matrix.postMult(side.asVec4())); local.intersect(drawable.getBoundingBox()) <= 0)
                candidate._planes.push_back(local);
    // A box that is wholly in view is close enough, and spares reading the primitives.
    if (candidate._planes.empty())
    {
        widenDepthRange(nearest, farthest);
        return;
    }
    if (mayBeNearest) _nearPlaneCandidateMap.emplace(nearest, candidate);
    if (mayBeFarthest) _farPlaneCandidateMap.emplace(farthest, std::move(candidate));
}

// Candidates are sorted by the depths of their boxes, so the first box that cannot move a plane ends the search.
void CullVisitor::computeNearPlane()
{
    for (const auto& [depth, candidate] : _nearPlaneCandidateMap)
    {
        if (depth >= _computed_znear) break;
        _computed_znear = std::min(
            _computed_znear, computeNearestPointInFrustum(candidate._matrix, candidate._planes, *candidate._drawable));
    }
    for (auto entry = _farPlaneCandidateMap.rbegin();
         entry != _farPlaneCandidateMap.rend() && entry->first > _computed_zfar; ++entry)
    {
        const MatrixPlanesDrawables& candidate = entry->second;
        _computed_zfar = std::max(
            _computed_zfar, computeFurthestPointInFrustum(candidate._matrix, candidate._planes, *candidate._drawable));
    }
    _nearPlaneCandidateMap.clear();
    _farPlaneCandidateMap.clear();
}

void CullVisitor::popProjectionMatrix()
{
    computeNearPlane();
    if (value_type nearest = _computed_znear, farthest = _computed_zfar;
        _computeNearFar != DO_NOT_COMPUTE_NEAR_FAR && nearest <= farthest)
        clampProjectionMatrix(*getProjectionMatrix(), nearest, farthest);
    osg::CullStack::popProjectionMatrix();
    if (_projectionStack.empty()) releaseUnusedLeaves();
}

bool CullVisitor::clampProjectionMatrixImplementation(osg::Matrixf& projection, double& znear, double& zfar) const
{
    return osg::clampProjectionMatrix(projection, znear, zfar, getNearFarRatio());
}

bool CullVisitor::clampProjectionMatrixImplementation(osg::Matrixd& projection, double& znear, double& zfar) const
{
    return osg::fitProjectionToDepths(projection, znear, zfar, getNearFarRatio());
}

namespace
{

template<class Matrix>
bool clampByCallbackOrVisitor(const CullVisitor& visitor, Matrix& projection, double& znear, double& zfar)
{
    double nearest = znear, farthest = zfar;
    const auto* callback = visitor.getClampProjectionMatrixCallback();
    const bool clamped = (callback && callback->clampProjectionMatrixImplementation(projection, nearest, farthest)) ||
                         visitor.clampProjectionMatrixImplementation(projection, nearest, farthest);
    if (clamped) std::tie(znear, zfar) = std::pair(nearest, farthest);
    return clamped;
}

} // namespace

bool CullVisitor::clampProjectionMatrix(osg::Matrixf& projection, value_type& znear, value_type& zfar) const
{
    return clampByCallbackOrVisitor(*this, projection, znear, zfar);
}

bool CullVisitor::clampProjectionMatrix(osg::Matrixd& projection, value_type& znear, value_type& zfar) const
{
    return clampByCallbackOrVisitor(*this, projection, znear, zfar);
}

} // namespace osgUtil
