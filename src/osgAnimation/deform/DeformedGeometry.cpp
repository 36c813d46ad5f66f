#include <osgAnimation/DeformedGeometry>

#include "ShadedMesh.h"

#include <osg/KdTree>
#include <osgUtil/CullVisitor>

namespace osgAnimation
{
DeformedGeometry::DeformedGeometry() = default;

DeformedGeometry::DeformedGeometry(const osg::Geometry& other, const osg::CopyOp& copyop) : osg::Geometry(other, copyop)
{}

DeformedGeometry::~DeformedGeometry() = default;

void DeformedGeometry::setPosedBound(const osg::BoundingBox& box)
{
    // A tree knows one pose only, and picking would trust it.
    if (_shape && dynamic_cast<const osg::KdTree*>(_shape.get())) setShape(nullptr);

    _posedBound = box;
    dirtyBound();
    // Old files hold this base class in the place of the rig's own callback, and it gives no box at all.
    const ComputeBoundingBoxCallback* callback = getComputeBoundingBoxCallback();
    if (callback && &typeid(*callback) == &typeid(ComputeBoundingBoxCallback) && !_initialBoundingBox.valid())
        setBound(box);
}

osg::BoundingBox DeformedGeometry::computeBoundingBox() const
{
    return _posedBound.valid() ? _posedBound : osg::Geometry::computeBoundingBox();
}

void DeformedGeometry::forgetPose()
{
    _shaded = nullptr;
    _posedBound.init();
    dirtyBound();
}

const osg::Geometry& DeformedGeometry::getPosedGeometry() const { return _shaded ? _shaded->posed(*this) : *this; }

void DeformedGeometry::accept(osg::NodeVisitor& visitor)
{
    osgUtil::CullVisitor* cull = _shaded ? visitor.asCullVisitor() : nullptr;
    const osg::StateSet* modes = cull ? _shaded->modes() : nullptr;
    if (modes) cull->pushStateSet(modes);
    visitor.applyIfUnmasked(*this);
    if (modes) cull->popStateSet();
}

void DeformedGeometry::accept(osg::PrimitiveFunctor& functor) const
{
    getPosedGeometry().osg::Geometry::accept(functor);
}

void DeformedGeometry::accept(osg::PrimitiveIndexFunctor& functor) const
{
    getPosedGeometry().osg::Geometry::accept(functor);
}

void DeformedGeometry::drawImplementation(osg::RenderInfo& renderInfo) const
{
    if (_shaded) return _shaded->draw(renderInfo, *this);
    osg::Geometry::drawImplementation(renderInfo);
}

void DeformedGeometry::resizeGLObjectBuffers(unsigned int maxSize)
{
    osg::Geometry::resizeGLObjectBuffers(maxSize);
    if (_shaded) _shaded->resizeGLObjectBuffers(maxSize);
}

void DeformedGeometry::releaseGLObjects(osg::State* state) const
{
    osg::Geometry::releaseGLObjects(state);
    if (_shaded) _shaded->releaseGLObjects(state);
}
} // namespace osgAnimation
