#include <osg/Camera>

#include "CallbackChain.h"
#include "Placement.h"
#include <osg/RenderInfo>

namespace osg
{

namespace
{

/// Swaps an attribute that a camera keeps both in a member and in its StateSet.
template<class Attribute> void replaceCameraAttribute(Camera& camera, ref_ptr<Attribute>& member, Attribute* attribute)
{
    if (member == attribute) return;
    StateSet* stateset = camera.getOrCreateStateSet();
    if (member) stateset->removeAttribute(member.get());
    if (attribute) stateset->setAttribute(attribute);
    member = attribute;
}

} // namespace

void Camera::DrawCallback::run(RenderInfo& renderInfo) const
{
    (*this)(renderInfo);
    if (const auto* next = dynamic_cast<const DrawCallback*>(getNestedCallback())) next->run(renderInfo);
}

void Camera::DrawCallback::operator()(RenderInfo& renderInfo) const
{
    if (const Camera* camera = renderInfo.getCurrentCamera()) (*this)(*camera);
}

void Camera::DrawCallback::resizeGLObjectBuffers(unsigned int maxSize)
{
    osg::resizeGLObjectBuffers(_nestedCallback, maxSize);
}

void Camera::DrawCallback::releaseGLObjects(State* state) const { osg::releaseGLObjects(_nestedCallback, state); }

Camera::Camera() { getOrCreateStateSet(); }

Camera::Camera(const Camera& other, const CopyOp& copyop)
    : Transform(other, copyop), CullSettings(other), _viewMatrix(other._viewMatrix),
      _projectionMatrix(other._projectionMatrix), _transformOrder(other._transformOrder),
      _projectionResizePolicy(other._projectionResizePolicy), _renderOrder(other._renderOrder),
      _renderOrderNum(other._renderOrderNum), _viewport(other._viewport), _colorMask(other._colorMask),
      _clearMask(other._clearMask), _clearColor(other._clearColor), _clearAccum(other._clearAccum),
      _clearStencil(other._clearStencil), _clearDepth(other._clearDepth), _drawBuffer(other._drawBuffer),
      _readBuffer(other._readBuffer), _renderTargetImplementation(other._renderTargetImplementation),
      _renderTargetFallback(other._renderTargetFallback), _bufferAttachmentMap(other._bufferAttachmentMap),
      _implicitBufferAttachmentRenderMask(other._implicitBufferAttachmentRenderMask),
      _implicitBufferAttachmentResolveMask(other._implicitBufferAttachmentResolveMask),
      _attachmentMapModifiedCount(other._attachmentMapModifiedCount), _allowEventFocus(other._allowEventFocus),
      _view(other._view), _displaySettings(other._displaySettings), _affinity(other._affinity),
      _initialDrawCallback(other._initialDrawCallback), _preDrawCallback(other._preDrawCallback),
      _postDrawCallback(other._postDrawCallback), _finalDrawCallback(other._finalDrawCallback),
      _stateSetSlot(other._stateSetSlot)
{}

Camera::~Camera()
{
    setCameraThread(nullptr);
    setGraphicsContext(nullptr);
}

// Settings

void Camera::setClearMask(GLbitfield mask)
{
    applyMaskAction(CLEAR_MASK);
    _clearMask = mask;
}

void Camera::setClearColor(const Vec4& color)
{
    applyMaskAction(CLEAR_COLOR);
    _clearColor = color;
}

void Camera::setDrawBuffer(GLenum buffer)
{
    applyMaskAction(DRAW_BUFFER);
    _drawBuffer = buffer;
}

void Camera::setReadBuffer(GLenum buffer)
{
    applyMaskAction(READ_BUFFER);
    _readBuffer = buffer;
}

void Camera::inheritCullSettings(const CullSettings& settings, unsigned int inheritanceMask)
{
    CullSettings::inheritCullSettings(settings, inheritanceMask);

    const auto* source = dynamic_cast<const Camera*>(&settings);
    if (!source) return;
    const auto inherit = [&](VariablesMask bit, auto member) {
        if (inheritanceMask & bit) this->*member = source->*member;
    };
    inherit(CLEAR_COLOR, &Camera::_clearColor);
    inherit(CLEAR_MASK, &Camera::_clearMask);
    inherit(DRAW_BUFFER, &Camera::_drawBuffer);
    inherit(READ_BUFFER, &Camera::_readBuffer);
}

void Camera::setColorMask(ColorMask* colorMask) { replaceCameraAttribute(*this, _colorMask, colorMask); }

void Camera::setColorMask(bool red, bool green, bool blue, bool alpha)
{
    if (_colorMask)
        _colorMask->setMask(red, green, blue, alpha);
    else
        setColorMask(new ColorMask(red, green, blue, alpha));
}

void Camera::setViewport(Viewport* viewport) { replaceCameraAttribute(*this, _viewport, viewport); }

void Camera::setViewport(int x, int y, int width, int height)
{
    if (_viewport)
        _viewport->setViewport(x, y, width, height);
    else
        setViewport(new Viewport(x, y, width, height));
}

void Camera::setRenderOrder(RenderOrder order, int orderNum)
{
    _renderOrderNum = orderNum;
    _renderOrder = order;
}

// Matrices

void Camera::setProjectionMatrixAsOrtho(double left, double right, double bottom, double top, double zNear, double zFar)
{
    _projectionMatrix.makeOrtho(left, right, bottom, top, zNear, zFar);
}

void Camera::setProjectionMatrixAsOrtho2D(double left, double right, double bottom, double top)
{
    _projectionMatrix.makeOrtho2D(left, right, bottom, top);
}

void Camera::setProjectionMatrixAsFrustum(double left, double right, double bottom, double top, double zNear,
                                          double zFar)
{
    _projectionMatrix.makeFrustum(left, right, bottom, top, zNear, zFar);
}

void Camera::setProjectionMatrixAsPerspective(double fovy, double aspectRatio, double zNear, double zFar)
{
    _projectionMatrix.makePerspective(fovy, aspectRatio, zNear, zFar);
}

bool Camera::getProjectionMatrixAsOrtho(double& left, double& right, double& bottom, double& top, double& zNear,
                                        double& zFar) const
{
    return getProjectionMatrix().getOrtho(left, right, bottom, top, zNear, zFar);
}

bool Camera::getProjectionMatrixAsFrustum(double& left, double& right, double& bottom, double& top, double& zNear,
                                          double& zFar) const
{
    return getProjectionMatrix().getFrustum(left, right, bottom, top, zNear, zFar);
}

bool Camera::getProjectionMatrixAsPerspective(double& fovy, double& aspectRatio, double& zNear, double& zFar) const
{
    return getProjectionMatrix().getPerspective(fovy, aspectRatio, zNear, zFar);
}

void Camera::setViewMatrix(const Matrixd& matrix)
{
    _viewMatrix = matrix;
    dirtyBound();
}

void Camera::setViewMatrixAsLookAt(const Vec3d& eye, const Vec3d& center, const Vec3d& up)
{
    setViewMatrix(Matrixd::lookAt(eye, center, up));
}

void Camera::getViewMatrixAsLookAt(Vec3d& eye, Vec3d& center, Vec3d& up, double lookDistance) const
{
    getViewMatrix().getLookAt(eye, center, up, lookDistance);
}

void Camera::getViewMatrixAsLookAt(Vec3f& eye, Vec3f& center, Vec3f& up, float lookDistance) const
{
    getViewMatrix().getLookAt(eye, center, up, lookDistance);
}

Matrixd Camera::getInverseViewMatrix() const { return Matrixd::inverse(_viewMatrix); }

// Multiplying from the other side is what an ordinary transform does for the opposite direction.
bool Camera::computeLocalToWorldMatrix(Matrix& matrix, NodeVisitor*) const
{
    const auto combine = _transformOrder == PRE_MULTIPLY ? nodes::enterFrame : nodes::enterInverseFrame;
    return combine(*this, _viewMatrix, matrix);
}

bool Camera::computeWorldToLocalMatrix(Matrix& matrix, NodeVisitor*) const
{
    const auto combine = _transformOrder == PRE_MULTIPLY ? nodes::enterInverseFrame : nodes::enterFrame;
    return combine(*this, getInverseViewMatrix(), matrix);
}

// Threads and contexts

void Camera::setProcessorAffinity(const OpenThreads::Affinity& affinity)
{
    _affinity = affinity;
    if (_cameraThread) _cameraThread->setProcessorAffinity(affinity);
}

void Camera::createCameraThread()
{
    if (!_cameraThread) setCameraThread(new OperationThread);
}

void Camera::setCameraThread(OperationThread* thread)
{
    if (_cameraThread == thread) return;
    if (_cameraThread)
    {
        _cameraThread->cancel();
        _cameraThread->setParent(nullptr);
    }
    _cameraThread = thread;
    if (!thread) return;
    thread->setParent(this);
    thread->setProcessorAffinity(_affinity);
}

void Camera::setGraphicsContext(GraphicsContext* context)
{
    if (_graphicsContext == context) return;
    if (_graphicsContext) _graphicsContext->removeCamera(this);
    if (context) context->addCamera(this);
    _graphicsContext = context;
}

void Camera::appendDrawCallback(ref_ptr<DrawCallback>& chain, DrawCallback* callback)
{
    chain = nodes::chainWith(chain.get(), callback);
}

void Camera::unlinkDrawCallback(ref_ptr<DrawCallback>& chain, DrawCallback* callback)
{
    chain = nodes::chainWithout(chain.get(), callback);
}

void Camera::resizeGLObjectBuffers(unsigned int maxSize)
{
    Transform::resizeGLObjectBuffers(maxSize);
    osg::resizeGLObjectBuffers(_renderingCache, maxSize);
    if (_renderer) _renderer->resizeGLObjectBuffers(maxSize);
    for (const auto* chain : {&_initialDrawCallback, &_preDrawCallback, &_postDrawCallback, &_finalDrawCallback})
        osg::resizeGLObjectBuffers(*chain, maxSize);
    for (const auto& entry : _bufferAttachmentMap) osg::resizeGLObjectBuffers(entry.second._texture, maxSize);
}

void Camera::releaseGLObjects(State* state) const
{
    Transform::releaseGLObjects(state);
    osg::releaseGLObjects(_renderingCache, state);
    if (_renderer) _renderer->releaseGLObjects(state);
    for (const auto* chain : {&_initialDrawCallback, &_preDrawCallback, &_postDrawCallback, &_finalDrawCallback})
        osg::releaseGLObjects(*chain, state);
}

} // namespace osg
