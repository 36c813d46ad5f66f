// Finds the cells of a PrecipitationEffect that a view sees.
#include <osgParticle/PrecipitationEffect>

#include "osg/util/WarnOnce.h"

#include <mutex>

namespace osgParticle
{
namespace
{
using CellDrawable = PrecipitationEffect::PrecipitationDrawable;

/// Differs between columns, to hide that all cells are alike. Within one it must not, or drops would jump.
float startOfColumn(int i, int j)
{
    const double mixed = i * 0.7548776662 + j * 0.5698402910;
    return float(mixed - std::floor(mixed));
}

osg::ref_ptr<CellDrawable> makeCellDrawable(GLenum mode)
{
    osg::ref_ptr<CellDrawable> drawable = new CellDrawable;
    drawable->setDrawType(mode);
    drawable->setRequiresPreviousMatrix(mode != GL_POINTS);
    return drawable;
}
} // namespace

bool PrecipitationEffect::hasUsableCells() const
{
    constexpr float mostCellsToHorizon = 200;
    const float shortest = std::min(_cellSize.x(), _cellSize.y());
    const float reach = std::max({_nearTransition, _farTransition, 0.0f});
    if (shortest > 0 && _cellSize.z() > 0 && reach <= mostCellsToHorizon * shortest && _cellSize.valid()) return true;
    osg::warnOnce("The PrecipitationEffect \"" + getName() +
                  "\" is not drawn: its cell size must be positive, and at least 1/200 of its transitions.");
    return false;
}

void PrecipitationEffect::cull(PrecipitationDrawableSet& drawables, osgUtil::CullVisitor* cv) const
{
    const osg::Matrix& modelView = *cv->getModelViewMatrix();
    const osg::Vec3d eye = osg::Matrix::inverse(modelView).getTrans();
    const osg::Vec3d eyeCell = osg::componentDivide(eye - _origin, osg::Vec3d(_cellSize));
    if (!(eyeCell.length() < 1e9)) return;

    // The sides alone: near and far may be about to move to take the cells in.
    osg::Polytope frustum;
    frustum.setToUnitFrustum(false, false);
    frustum.transformProvidingInverse(modelView * *cv->getProjectionMatrix());

    const float reach = std::max({_nearTransition, _farTransition, 0.0f});
    const auto addIfSeen = [&](int i, int j, int k) {
        const osg::Vec3d corner =
            osg::Vec3d(_origin) + osg::componentMultiply(osg::Vec3d(i, j, k), osg::Vec3d(_cellSize));
        const osg::BoundingBox box(corner, corner + _cellSize);
        const auto distance = float((corner + _cellSize / 2 - eye).length());
        if (distance > reach || !frustum.contains(box)) return;

        CellDrawable& drawable = distance < _nearTransition ? *drawables._quadPrecipitationDrawable
                                 : _useFarLineSegments      ? *drawables._linePrecipitationDrawable
                                                            : *drawables._pointPrecipitationDrawable;
        osg::Matrix placed = modelView;
        placed.preMultTranslate(corner);
        placed.preMultScale(_cellSize);
        drawable.getCurrentCellMatrixMap().insert({{i, j, k}, {distance, startOfColumn(i, j), placed}});
        if (cv->getComputeNearFarMode() != osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR)
            cv->updateCalculatedNearFar(modelView, box);
    };

    const auto cellAt = [&](int axis, float offset) {
        return int(std::floor(eyeCell[axis] + offset / _cellSize[axis]));
    };
    const int level = cellAt(2, 0);
    for (int i = cellAt(0, -reach); i <= cellAt(0, reach); ++i)
        for (int j = cellAt(1, -reach); j <= cellAt(1, reach); ++j)
            for (int k = level - 1; k <= level + 1; ++k) addIfSeen(i, j, k);
}

void PrecipitationEffect::show(osgUtil::CullVisitor& cv)
{
    if (!hasUsableCells() || _dropsPerCell == 0) return;

    // Each visitor has drawables of its own, so a frame can be culled while the one before is drawn.
    std::unique_lock lock(_mutex);
    const auto [entry, isNew] = _viewDrawableMap.try_emplace({&cv, cv.getNodePath()});
    PrecipitationDrawableSet& set = entry->second;
    if (isNew) set = {makeCellDrawable(GL_QUADS), makeCellDrawable(GL_LINES), makeCellDrawable(GL_POINTS)};
    lock.unlock();

    set.frameNumber = _frameNumber;
    const double sincePrevious = _previousFrameTime - std::exchange(set.time, _previousFrameTime);
    const CellDrawable::Snapshot snapshot{_particleColor, _particleSize, float(_fallen),
                                          float(std::abs(_particleSpeed / _cellSize.z()) * _frameDuration),
                                          sincePrevious > 0 ? float(_frameDuration / sincePrevious) : 0};
    const std::tuple<CellDrawable&, osg::Geometry*, osg::StateSet*, unsigned> kinds[] = {
        {*set._quadPrecipitationDrawable, _quadGeometry.get(), _quadStateSet.get(), 4},
        {*set._linePrecipitationDrawable, _lineGeometry.get(), _lineStateSet.get(), 2},
        {*set._pointPrecipitationDrawable, _pointGeometry.get(), _pointStateSet.get(), 1}};

    for (const auto& [drawable, geometry, state, corners] : kinds)
    {
        drawable.newFrame();
        drawable.setGeometry(geometry);
        drawable.setNumberOfVertices(_dropsPerCell * corners);
        drawable._snapshot = snapshot;
    }
    cull(set, &cv);
    for (const auto& [drawable, geometry, state, corners] : kinds)
    {
        if (drawable.getCurrentCellMatrixMap().empty()) continue;
        cv.pushStateSet(state);
        cv.addDrawableAndDepth(&drawable, cv.getModelViewMatrix(), 0);
        cv.popStateSet();
    }
}
} // namespace osgParticle
