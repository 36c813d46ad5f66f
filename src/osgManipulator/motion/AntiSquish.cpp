#include <osgManipulator/AntiSquish>

#include "Placement.h"

#include <mutex>

namespace osgManipulator
{
AntiSquish::AntiSquish() = default;

AntiSquish::AntiSquish(const osg::Vec3d& pivot) : _pivot(pivot) {}

AntiSquish::AntiSquish(const osg::Vec3d& pivot, const osg::Vec3d& position)
    : _pivot(pivot), _position(position), _usePosition(true)
{}

AntiSquish::AntiSquish(const AntiSquish& other, const osg::CopyOp& copyop)
    : osg::Transform(other, copyop), _pivot(other._pivot), _position(other._position), _usePivot(other._usePivot),
      _usePosition(other._usePosition)
{}

AntiSquish::~AntiSquish() = default;

void AntiSquish::setPivot(const osg::Vec3d& pivot)
{
    _usePivot = _cacheDirty = true;
    _pivot = pivot;
    dirtyBound();
}

void AntiSquish::setPosition(const osg::Vec3d& position)
{
    _usePosition = _cacheDirty = true;
    _position = position;
    dirtyBound();
}

bool AntiSquish::computeUnSquishedMatrix(osg::Matrix& unsquished) const
{
    const osg::Matrix above =
        getNumParents() > 0 ? worldMatrixOf(*const_cast<osg::Group*>(getParent(0))) : osg::Matrix();
    const std::lock_guard lock(_cacheLock);
    if (_cacheDirty || above != _cacheLocalToWorld)
    {
        osg::Matrix undo;
        if (!undo.invert(above)) return false;
        osg::Vec3d translation, scale;
        osg::Quat rotation, scaleAxes;
        above.decompose(translation, rotation, scale, scaleAxes);

        const double mean = (scale.x() + scale.y() + scale.z()) / 3;
        const osg::Matrix even =
            osg::Matrix::scale(mean, mean, mean) * osg::Matrix(rotation) * osg::Matrix::translate(translation);
        const osg::Vec3d pivot = _usePivot ? _pivot : osg::Vec3d();
        _cache =
            osg::Matrix::translate(-pivot) * even * undo * osg::Matrix::translate(_usePosition ? _position : pivot);
        _cacheLocalToWorld = above;
        _cacheDirty = false;
    }
    unsquished = _cache;
    return !_cache.isNaN();
}

bool AntiSquish::computeLocalToWorldMatrix(osg::Matrix& matrix, osg::NodeVisitor*) const
{
    osg::Matrix own;
    if (!computeUnSquishedMatrix(own)) return false;
    matrix = _referenceFrame == RELATIVE_RF ? own * matrix : own;
    return true;
}

bool AntiSquish::computeWorldToLocalMatrix(osg::Matrix& matrix, osg::NodeVisitor*) const
{
    osg::Matrix own, inverse;
    if (!computeUnSquishedMatrix(own) || !inverse.invert(own)) return false;
    matrix = _referenceFrame == RELATIVE_RF ? matrix * inverse : inverse;
    return true;
}
} // namespace osgManipulator
