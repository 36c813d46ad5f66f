#include <osg/CullStack>

#include "osg/culling/FastPaths.h"
#include "osg/culling/MatrixPool.h"
#include "osg/culling/PolygonClipping.h"

#include <osg/MatrixTransform>

#include <utility>

namespace osg
{
namespace
{

/// The planes of the unit cube, in the order that Polytope::setToUnitFrustum gives them.
void appendClipPlanes(Polytope::PlaneList& planes, CullSettings::CullingMode mode)
{
    for (const double side : {1.0, -1.0}) planes.emplace_back(side, 0, 0, 1);
    for (const double side : {1.0, -1.0}) planes.emplace_back(0, side, 0, 1);
    if (mode & CullSettings::NEAR_PLANE_CULLING) planes.emplace_back(0, 0, 1, 1);
    if (mode & CullSettings::FAR_PLANE_CULLING) planes.emplace_back(0, 0, -1, 1);
}

// The stack's own push and pop copy, at two atomic operations for each entry that they touch.
void movePush(CullStack::MatrixStack& stack, ref_ptr<RefMatrix>& matrix)
{
    if (stack._size++ > 0) stack._stack.push_back(std::move(stack._value));
    stack._value = std::move(matrix);
}

ref_ptr<RefMatrix> movePop(CullStack::MatrixStack& stack)
{
    ref_ptr<RefMatrix> top = std::move(stack._value);
    if (stack.empty() || --stack._size == 0) return top;
    stack._value = std::move(stack._stack.back());
    stack._stack.pop_back();
    return top;
}

} // namespace

CullStack::CullStack() : _identity(new RefMatrix), _matrixAllocator(std::make_unique<BlockAllocator>())
{
    _frames.push_back(std::make_unique<Frame>());
    reset();
}

CullStack::CullStack(const CullStack& other) : CullStack() { setCullSettings(other); }

CullStack::~CullStack() = default;

void CullStack::reset()
{
    for (; _frame && _frame->outer; _frame = _frame->outer)
        if (_frame->poolIndex >= 0) _reuseMatrixList[_frame->poolIndex] = const_cast<RefMatrix*>(_frame->modelView);
    _frame = _frames.front().get();
    _frame->modelView = _identity.get();
    _frame->mvpw = nullptr;
    _frame->hasCullingSet = false;

    for (MatrixStack* stack : {&_projectionStack, &_modelviewStack, &_MVPW_Stack})
        while (!stack->empty()) movePop(*stack);
    _viewportStack.clear();
    _referenceViewPoints.clear();
    _referenceViewPoints.push_back(Vec3());

    _clipspaceCullingStack.clear();
    _projectionCullingStack.clear();
    _index_modelviewCullingStack = 0;
    _back_modelviewCullingStack = nullptr;
    _projectionSetExposed = false;
    _planeMaskStack.clear();
    _activePlanes = _straddledPlanes = 0;
    _frustumVolume = -1;
    restartMatrixPool();
}

void CullStack::openFrame()
{
    Frame& outer = *_frame;
    if (!outer.inner)
    {
        outer.inner = _frames.emplace_back(std::make_unique<Frame>()).get();
        outer.inner->outer = &outer;
    }
    Frame& frame = *outer.inner;
    frame.modelView = topOrIdentity(_modelviewStack);
    frame.mvpw = nullptr;
    frame.maskDepth = _planeMaskStack.size();
    frame.outerPlanes = _activePlanes;
    frame.smallFeatureSize = outer.smallFeatureSize;
    frame.poolIndex = -1;
    frame.ownsReferenceViewPoint = frame.matrixHandedOut = false;
    frame.hasCullingSet = frame.hasEyePoints = frame.hasPixelSizeVector = false;
    frame.referenceViewPoint = getReferenceViewPoint();
    _frame = &frame;
    _back_modelviewCullingStack = nullptr;
}

void CullStack::closeFrame()
{
    const Frame& frame = *_frame;
    if (!frame.outer) return;
    if (frame.ownsReferenceViewPoint) popReferenceViewPoint();
    _index_modelviewCullingStack -= frame.hasCullingSet;
    _activePlanes = _straddledPlanes = frame.outerPlanes;
    _frame = frame.outer;
    _back_modelviewCullingStack =
        _frame->hasCullingSet ? &_modelviewCullingStack[_index_modelviewCullingStack - 1] : nullptr;
}

void CullStack::restartFromProjection()
{
    _activePlanes = _straddledPlanes = 0;
    _frame->smallFeatureSize = 0;
    if (_projectionCullingStack.empty()) return;

    CullingSet& set = _projectionCullingStack.back();
    if (set.getCullingMask() & VIEW_FRUSTUM_CULLING)
        _activePlanes = _straddledPlanes = set.getFrustum().getCurrentMask();
    if ((set.getCullingMask() & SMALL_FEATURE_CULLING) && getViewport())
        _frame->smallFeatureSize = set.getSmallFeatureCullingPixelSize();
    // Only a local CullingSet knows how to test these.
    if (set.hasOccluders() || !set.getStateFrustumList().empty()) getCurrentCullingSet();
}

void CullStack::pushCullingSet()
{
    openFrame();
    restartFromProjection();
}

void CullStack::popCullingSet() { closeFrame(); }

void CullStack::pushViewport(Viewport* viewport)
{
    _viewportStack.push_back(viewport);
    _frame->mvpw = nullptr;
}

void CullStack::popViewport()
{
    _viewportStack.pop_back();
    _frame->mvpw = nullptr;
}

void CullStack::pushProjectionMatrix(RefMatrix* matrix)
{
    _projectionStack.push_back(matrix);
    _frustumVolume = -1;

    CullingSet& set = _projectionCullingStack.emplace_back();
    set.setCullingMask(_cullingMode);
    set.setSmallFeatureCullingPixelSize(_smallFeatureCullingPixelSize);
    for (ShadowVolumeOccluder& occluder : _occluderList)
        if (occluder.matchProjectionMatrix(*matrix)) set.addOccluder(occluder);

    Polytope& frustum = set.getFrustum();
    if (!_sparePlaneLists.empty())
    {
        frustum.getPlaneList().swap(_sparePlaneLists.back());
        _sparePlaneLists.pop_back();
    }
    appendClipPlanes(frustum.getPlaneList(), _cullingMode);
    frustum.getCurrentMask() = (1u << frustum.getPlaneList().size()) - 1;
    frustum.transformProvidingInverse(*matrix);
    set.resetCullingMask();

    pushCullingSet();
}

void CullStack::popProjectionMatrix()
{
    closeFrame();
    _sparePlaneLists.emplace_back(std::move(_projectionCullingStack.back().getFrustum().getPlaneList())).clear();
    _projectionCullingStack.pop_back();
    movePop(_projectionStack);
    _frustumVolume = -1;
}

void CullStack::setReferenceFrame(Transform::ReferenceFrame referenceFrame)
{
    if (referenceFrame == Transform::RELATIVE_RF) return;

    Vec3 viewPoint;
    // An inherited view point keeps its place in the local coordinates, so it moves in the new eye's.
    if (referenceFrame == Transform::ABSOLUTE_RF_INHERIT_VIEWPOINT && _modelviewStack.size() > 1)
        viewPoint = Vec3d(getReferenceViewPoint()) * Matrix::inverse(*_frame->outer->modelView) * *_frame->modelView;
    pushReferenceViewPoint(viewPoint);
    _frame->referenceViewPoint = viewPoint;
    _frame->ownsReferenceViewPoint = true;
}

void CullStack::pushModelViewMatrix(RefMatrix* matrix, Transform::ReferenceFrame referenceFrame)
{
    ref_ptr<RefMatrix> reference = matrix;
    movePush(_modelviewStack, reference);
    pushCullingSet();
    setReferenceFrame(referenceFrame);
}

void CullStack::pushTransform(const Transform& transform, NodeVisitor* visitor)
{
    const Transform::ReferenceFrame referenceFrame = transform.getReferenceFrame();
    const bool isRelative = referenceFrame == Transform::RELATIVE_RF;

    RefMatrix& matrix = *MatrixPool::take(*this);
    const unsigned int poolIndex = _currentReuseMatrixIndex - 1;
    if (isRelative && isExactly<MatrixTransform>(transform))
        matrix.mult(static_cast<const MatrixTransform&>(transform).getMatrix(), peekModelView());
    else
    {
        static_cast<Matrix&>(matrix) = peekModelView();
        transform.computeLocalToWorldMatrix(matrix, visitor);
    }
    // The stack borrows the pool's reference, so the count is not touched.
    movePush(_modelviewStack, _reuseMatrixList[poolIndex]);

    // The planes are in eye coordinates, so those that the Transform's bound is inside stay settled below it.
    const bool inheritsPlanes = isRelative && !_back_modelviewCullingStack && !_projectionSetExposed;
    openFrame();
    _frame->poolIndex = int(poolIndex);
    _activePlanes = _straddledPlanes;
    if (inheritsPlanes) return;
    restartFromProjection();
    setReferenceFrame(referenceFrame);
}

void CullStack::popModelViewMatrix()
{
    ref_ptr<RefMatrix> matrix = movePop(_modelviewStack);
    if (const int poolIndex = _frame->poolIndex; poolIndex >= 0)
    {
        _reuseMatrixList[poolIndex] = std::move(matrix);
        // Taking back a matrix that nothing was drawn with keeps the pool in step with the pool of leaves.
        if (!_frame->matrixHandedOut && poolIndex + 1u == _currentReuseMatrixIndex) --_currentReuseMatrixIndex;
    }
    closeFrame();
}

CullStack::CullingStack& CullStack::getProjectionCullingStack()
{
    _projectionSetExposed = true;
    return _projectionCullingStack;
}

CullStack::CullingStack& CullStack::getModelViewCullingStack()
{
    getCurrentCullingSet();
    return _modelviewCullingStack;
}

CullingSet& CullStack::getCurrentCullingSet()
{
    if (_back_modelviewCullingStack) return *_back_modelviewCullingStack;

    if (_index_modelviewCullingStack == _modelviewCullingStack.size()) _modelviewCullingStack.emplace_back();
    CullingSet& set = _modelviewCullingStack[_index_modelviewCullingStack++];
    if (_projectionCullingStack.empty())
        set.set(CullingSet());
    else
        set.set(_projectionCullingStack.back(), *_frame->modelView, getLocalPixelSizeVector());

    // The nodes that are open in this frame will each pop a mask.
    for (std::size_t depth = _frame->maskDepth; depth < _planeMaskStack.size(); ++depth) set.pushCurrentMask();
    _frame->hasCullingSet = true;
    _back_modelviewCullingStack = &set;
    return set;
}

const CullingSet& CullStack::getCurrentCullingSet() const
{
    return const_cast<CullStack*>(this)->getCurrentCullingSet();
}

// Local sets are made from the projection's, so the occluder is also disabled below any Transform.
void CullStack::disableAndPushOccludersCurrentMask(NodePath& nodePath)
{
    if (_back_modelviewCullingStack) _back_modelviewCullingStack->disableAndPushOccludersCurrentMask(nodePath);
    if (!_projectionCullingStack.empty()) _projectionCullingStack.back().disableAndPushOccludersCurrentMask(nodePath);
}

void CullStack::popOccludersCurrentMask(NodePath& nodePath)
{
    if (_back_modelviewCullingStack) _back_modelviewCullingStack->popOccludersCurrentMask(nodePath);
    if (!_projectionCullingStack.empty()) _projectionCullingStack.back().popOccludersCurrentMask(nodePath);
}

Matrix CullStack::getWindowMatrix() const { return getViewport() ? getViewport()->computeWindowMatrix() : Matrix(); }

const RefMatrix* CullStack::getMVPW()
{
    if (!_frame->mvpw) _frame->mvpw = createOrReuseMatrix(peekModelView() * *getProjectionMatrix() * getWindowMatrix());
    return _frame->mvpw;
}

CullStack::MatrixStack& CullStack::getMVPWStack()
{
    std::as_const(*this).getMVPWStack();
    return _MVPW_Stack;
}

const CullStack::MatrixStack& CullStack::getMVPWStack() const
{
    _MVPW_Stack.clear();
    for (const Frame* frame = _frames.front().get(); frame != _frame; frame = frame->inner)
        _MVPW_Stack.push_back(frame->inner->mvpw);
    return _MVPW_Stack;
}

void CullStack::computeEyePoints() const
{
    if (_frame->hasEyePoints) return;
    const Matrix toLocal = Matrix::inverse(*_frame->modelView);
    _frame->eye = toLocal.getTrans();
    _frame->viewPoint = _frame->referenceViewPoint * toLocal;
    _frame->hasEyePoints = true;
}

const Vec3& CullStack::getEyeLocal() const
{
    computeEyePoints();
    return _frame->eye;
}

const Vec3& CullStack::getViewPointLocal() const
{
    computeEyePoints();
    return _frame->viewPoint;
}

const Vec3 CullStack::getUpLocal() const { return Matrix::transform3x3(peekModelView(), Vec3(0, 1, 0)); }

const Vec3 CullStack::getLookVectorLocal() const { return Matrix::transform3x3(peekModelView(), Vec3(0, 0, -1)); }

const Vec4& CullStack::getLocalPixelSizeVector() const
{
    if (!_frame->hasPixelSizeVector)
    {
        // With no viewport everything is infinitely large, so nothing is dropped for its size.
        const Viewport* viewport = getViewport();
        _frame->pixelSizeVector =
            viewport ? CullingSet::computePixelSizeVector(*viewport, *getProjectionMatrix(), *_frame->modelView)
                     : Vec4();
        _frame->hasPixelSizeVector = true;
    }
    return _frame->pixelSizeVector;
}

float CullStack::getFrustumVolume()
{
    if (_frustumVolume < 0) computeFrustumVolume();
    return _frustumVolume;
}

void CullStack::computeFrustumVolume()
{
    _frustumVolume = volumeBehindOutline({{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1}}, *getProjectionMatrix());
}

} // namespace osg
