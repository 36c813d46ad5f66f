#include <osgAnimation/RigGeometry>

#include "MeshArrays.h"
#include "osgAnimation/transforms/Updating.h"

#include <osgAnimation/MorphGeometry>
#include <osgAnimation/RigTransformSoftware>

namespace osgAnimation
{
namespace
{
/// Finds the skeleton, and poses the source and then the rig.
void updateRig(RigGeometry& rig, osg::NodeVisitor* visitor)
{
    if (!rig.getSkeleton())
    {
        RigGeometry::FindNearestParentSkeleton finder;
        finder.setNodeMaskOverride(~0u);
        rig.accept(finder);
        if (!finder._root) return void(refusePose(rig, "there is no Skeleton above it"));
        rig.setSkeleton(finder._root.get());
        rig.setNeedToComputeMatrix(true);
    }
    if (rig.getNeedToComputeMatrix()) rig.computeMatrixFromRootSkeleton();

    osg::Geometry* source = rig.getSourceGeometry();
    osg::Callback* callback = source && source != &rig ? source->getUpdateCallback() : nullptr;
    // A rig as a source could lead back here.
    if (callback && callback->asDrawableUpdateCallback() && !dynamic_cast<RigGeometry*>(source))
        callback->asDrawableUpdateCallback()->update(visitor, source);
    rig.update();
}

osg::Matrix localToWorld(const osg::Node& node)
{
    const osg::MatrixList matrices = node.getWorldMatrices();
    return matrices.empty() ? osg::Matrix() : matrices.front();
}
} // namespace

RigComputeBoundingBoxCallback::RigComputeBoundingBoxCallback(const RigComputeBoundingBoxCallback& other,
                                                             const osg::CopyOp& copyop)
    : ComputeBoundingBoxCallback(other, copyop), _factor(other._factor)
{}

osg::BoundingBox RigComputeBoundingBoxCallback::computeBound(const osg::Drawable& drawable) const
{
    const auto* rig = castQuickly<const RigGeometry>(&drawable);
    if (rig && rig->getPosedBound().valid()) return rig->getPosedBound();
    if (_computed) return _boundingBox;

    const osg::BoundingBox first = drawable.computeBoundingBox();
    if (!first.valid()) return first;
    const osg::Vec3 reach = (first._max - first._min) * float(_factor / 2);
    _boundingBox.set(first.center() - reach, first.center() + reach);
    _computed = true;
    return _boundingBox;
}

void RigGeometry::FindNearestParentSkeleton::apply(osg::Transform& node)
{
    if (!_root) _root = castQuickly<Skeleton>(&node);
    if (!_root) traverse(node);
}

RigGeometry::RigGeometry() : _rigTransformImplementation(new RigTransformSoftware)
{
    _libraryType = &typeid(RigGeometry);
    _supportsDisplayList = false;
    setUseVertexBufferObjects(true);
    setDataVariance(DYNAMIC);
    setUpdateCallback(new UpdateRigGeometry);
    setComputeBoundingBoxCallback(new RigComputeBoundingBoxCallback);
}

RigGeometry::RigGeometry(const RigGeometry& other, const osg::CopyOp& copyop)
    : DeformedGeometry(other, copyop), _geometry(other._geometry), _vertexInfluenceMap(other._vertexInfluenceMap)
{
    _libraryType = &typeid(RigGeometry);
    if (other._rigTransformImplementation)
        _rigTransformImplementation = osg::clone(other.getRigTransformImplementation(), copyop);
    if (const osg::Drawable* morph = dynamic_cast<const MorphGeometry*>(getSourceGeometry()))
        _geometry = copyop(morph)->asGeometry();
    if (const auto* callback = dynamic_cast<const RigComputeBoundingBoxCallback*>(getComputeBoundingBoxCallback()))
        if (typeid(*callback) == typeid(RigComputeBoundingBoxCallback))
            setComputeBoundingBoxCallback(osg::clone(callback, copyop));
}

void RigGeometry::accept(osg::NodeVisitor& visitor)
{
    DeformedGeometry::accept(visitor);
    // Old files hold this base class, which does nothing, in the place of UpdateRigGeometry.
    const osg::Callback* callback = isUpdating(&visitor) ? getUpdateCallback() : nullptr;
    if (callback && &typeid(*callback) == &typeid(osg::DrawableUpdateCallback) && visitor.validNodeMask(*this))
        updateRig(*this, &visitor);
}

void RigGeometry::setRigTransformImplementation(RigTransform* transform)
{
    if (transform == _rigTransformImplementation) return;
    _rigTransformImplementation = transform;
    forgetPose();
}

void RigGeometry::buildVertexInfluenceSet()
{
    if (_rigTransformImplementation) _rigTransformImplementation->prepareData(*this);
}

void RigGeometry::computeMatrixFromRootSkeleton()
{
    const Skeleton* skeleton = getSkeleton();
    if (!skeleton) return void(refusePose(*this, "it has no Skeleton"));

    const osg::NodePathList paths = getParentalNodePaths(const_cast<Skeleton*>(skeleton));
    const auto below = std::ranges::find(paths, skeleton, [](const osg::NodePath& path) { return path.front(); });
    _matrixFromSkeletonToGeometry = below != paths.end()
                                        ? osg::computeLocalToWorld({below->begin() + 1, below->end()})
                                        : localToWorld(*this) * osg::Matrix::inverse(localToWorld(*skeleton));
    _invMatrixFromSkeletonToGeometry = osg::Matrix::inverse(_matrixFromSkeletonToGeometry);
    _needToComputeMatrix = false;
}

void RigGeometry::update()
{
    if (!_rigTransformImplementation) setRigTransformImplementation(new RigTransformSoftware);
    (*_rigTransformImplementation)(*this);
}

void RigGeometry::copyFrom(osg::Geometry& from)
{
    if (&from == this) return;
    if (from.getStateSet()) setStateSet(from.getStateSet());
    shareMesh(from, *this);
}

UpdateRigGeometry::UpdateRigGeometry() = default;

UpdateRigGeometry::UpdateRigGeometry(const UpdateRigGeometry& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), osg::DrawableUpdateCallback(other, copyop)
{}

void UpdateRigGeometry::update(osg::NodeVisitor* visitor, osg::Drawable* drawable)
{
    if (RigGeometry* rig = castQuickly<RigGeometry>(drawable)) updateRig(*rig, visitor);
}
} // namespace osgAnimation
