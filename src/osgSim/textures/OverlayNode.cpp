#include <osgSim/OverlayNode>

#include "Capture.h"
#include "OverlayFit.h"
#include "osg/composition/SharedModes.h"

#include <osg/CoordinateSystemNode>
#include <osg/MultiShaderMode>
#include <osg/TexEnv>

#include <algorithm>

namespace osgSim
{
namespace
{
/// Gives the camera the overlay, without becoming a parent of it.
struct OverlayOfNode : osg::NodeCallback
{
    explicit OverlayOfNode(osg::Node* subgraph) : overlay(subgraph) {}
    void operator()(osg::Node*, osg::NodeVisitor* nv) override { overlay->accept(*nv); }
    osg::ref_ptr<osg::Node> overlay;
};

const osg::EllipsoidModel* ellipsoidAbove(const osg::NodePath& path)
{
    for (auto node = path.rbegin(); node != path.rend(); ++node)
        if (const auto* system = dynamic_cast<const osg::CoordinateSystemNode*>(*node))
            return system->getEllipsoidModel();
    return nullptr;
}

OverlayGround groundOf(const OverlayNode& node, const osg::NodePath& path)
{
    const osg::EllipsoidModel* globe = ellipsoidAbove(path);
    const double seaLevel = globe ? std::min(globe->getRadiusEquator(), globe->getRadiusPolar()) : 0;
    return {node.getOverlaySubgraph()->getBound(), node.getBound(), seaLevel + node.getOverlayBaseHeight(),
            globe != nullptr};
}

osg::ref_ptr<osg::Texture2D> makeBorderedTarget(unsigned int sizeHint, const osg::Vec4& border)
{
    const int size = static_cast<int>(std::clamp(sizeHint, 1u, 16384u));
    osg::ref_ptr<osg::Texture2D> texture = makeTarget(size, size);
    texture->setBorderColor(border);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T})
        texture->setWrap(axis, osg::Texture::CLAMP_TO_BORDER);
    return texture;
}

osg::ShaderMode* coordinateMode(unsigned int unit)
{
    static osg::composition::SharedModes<unsigned int> modes;
    return modes.get(unit, [&] {
        auto* mode = new osg::MultiShaderMode("osgSim.overlayCoordinate", unit);
        mode->addSource(modeSource("overlayCoordinate"));
        return mode;
    });
}

/// While it lives, the drawables that reach into a volume get a StateSet on top of their own.
class StateInVolume
{
public:
    StateInVolume(osgUtil::CullVisitor& cv, osg::StateSet* state, osg::Polytope volume) : _cv(cv)
    {
        cv.getCurrentCullingSet().addStateFrustum(state, volume);
        // The culling sets of transforms further down are made from this one, which is in eye coordinates.
        volume.transformProvidingInverse(osg::Matrix::inverse(*cv.getModelViewMatrix()));
        cv.getProjectionCullingStack().back().addStateFrustum(state, volume);
    }

    ~StateInVolume()
    {
        _cv.getProjectionCullingStack().back().getStateFrustumList().pop_back();
        _cv.getCurrentCullingSet().getStateFrustumList().pop_back();
    }

    StateInVolume(const StateInVolume&) = delete;
    StateInVolume& operator=(const StateInVolume&) = delete;

private:
    osgUtil::CullVisitor& _cv;
};
} // namespace

void OverlayNode::OverlayData::resizeGLObjectBuffers(unsigned int maxSize)
{
    _camera->resizeGLObjectBuffers(maxSize);
    _mainSubgraphStateSet->resizeGLObjectBuffers(maxSize);
    for (const auto& later : _laterVisits) later->resizeGLObjectBuffers(maxSize);
}

void OverlayNode::OverlayData::releaseGLObjects(osg::State* state) const
{
    _camera->releaseGLObjects(state);
    _texture->releaseGLObjects(state);
    _isDrawn = false;
    for (const auto& later : _laterVisits) later->releaseGLObjects(state);
}

OverlayNode::OverlayNode(OverlayTechnique technique) : _overlayTechnique(technique)
{
    setNumChildrenRequiringUpdateTraversal(1);
}

OverlayNode::OverlayNode(const OverlayNode& other, const osg::CopyOp& copyop)
    : osg::Group(other, copyop), _overlayTechnique(other._overlayTechnique),
      _overlaySubgraph(copyop(other._overlaySubgraph.get())), _texEnvMode(other._texEnvMode),
      _textureUnit(other._textureUnit), _textureSizeHint(other._textureSizeHint),
      _overlayClearColor(other._overlayClearColor), _continuousUpdate(other._continuousUpdate),
      _overlayBaseHeight(other._overlayBaseHeight), _renderTargetImpl(other._renderTargetImpl)
{
    setNumChildrenRequiringUpdateTraversal(getNumChildrenRequiringUpdateTraversal() + 1);
}

template<class T> void OverlayNode::changeSetting(T& setting, const T& value)
{
    if (std::exchange(setting, value) != value) updateMainSubgraphStateSet();
}

void OverlayNode::setOverlayTechnique(OverlayTechnique technique) { changeSetting(_overlayTechnique, technique); }

void OverlayNode::setRenderTargetImplementation(osg::Camera::RenderTargetImplementation implementation)
{
    changeSetting(_renderTargetImpl, implementation);
}

void OverlayNode::setOverlaySubgraph(osg::Node* node)
{
    changeSetting(_overlaySubgraph, osg::ref_ptr<osg::Node>(node));
}

void OverlayNode::setOverlayClearColor(const osg::Vec4& color) { changeSetting(_overlayClearColor, color); }

void OverlayNode::setTexEnvMode(GLenum mode) { changeSetting(_texEnvMode, mode); }

void OverlayNode::setOverlayTextureUnit(unsigned int unit) { changeSetting(_textureUnit, unit); }

void OverlayNode::setOverlayTextureSizeHint(unsigned int size) { changeSetting(_textureSizeHint, size); }

void OverlayNode::updateMainSubgraphStateSet()
{
    // They are only marked, since the frame before may still be drawing with them.
    const std::lock_guard lock(_overlayDataMapMutex);
    for (const auto& [visitor, data] : _overlayDataMap) data->_hasOldSettings = true;
}

void OverlayNode::dirtyOverlayTexture()
{
    const std::lock_guard lock(_overlayDataMapMutex);
    for (const auto& [visitor, data] : _overlayDataMap) data->_isDrawn = false;
}

void OverlayNode::setThreadSafeRefUnref(bool threadSafe)
{
    osg::Group::setThreadSafeRefUnref(threadSafe);
    if (_overlaySubgraph) _overlaySubgraph->setThreadSafeRefUnref(threadSafe);
}

void OverlayNode::resizeGLObjectBuffers(unsigned int maxSize)
{
    osg::Group::resizeGLObjectBuffers(maxSize);
    if (_overlaySubgraph) _overlaySubgraph->resizeGLObjectBuffers(maxSize);
    const std::lock_guard lock(_overlayDataMapMutex);
    for (const auto& [visitor, data] : _overlayDataMap) data->resizeGLObjectBuffers(maxSize);
}

void OverlayNode::releaseGLObjects(osg::State* state) const
{
    osg::Group::releaseGLObjects(state);
    if (_overlaySubgraph) _overlaySubgraph->releaseGLObjects(state);
    const std::lock_guard lock(_overlayDataMapMutex);
    for (const auto& [visitor, data] : _overlayDataMap) data->releaseGLObjects(state);
}

osg::ref_ptr<OverlayNode::OverlayData> OverlayNode::createOverlayData(osg::Texture2D* sharedTexture) const
{
    osg::ref_ptr<OverlayData> data = new OverlayData;
    data->_texture = sharedTexture ? sharedTexture : makeBorderedTarget(_textureSizeHint, _overlayClearColor).get();
    data->_camera = makeCaptureCamera(*data->_texture);
    data->_camera->setRenderTargetImplementation(_renderTargetImpl);
    data->_camera->setClearColor(_overlayClearColor);
    data->_camera->setCullCallback(new OverlayOfNode(_overlaySubgraph.get()));
    // Sizes in pixels cannot be estimated under the warp.
    data->_camera->setCullingMode(osg::Camera::VIEW_FRUSTUM_SIDES_CULLING);

    // The mode has its own matrix, so that sibling nodes can share a unit. Programs and the native back end get a
    // TexGen.
    data->_texgenNode = new osg::TexGenNode;
    data->_texgenNode->setTextureUnit(_textureUnit);
    data->_texgenNode->getTexGen()->setMode(osg::TexGen::EYE_LINEAR);
    data->_eyeToTexture =
        new osg::Uniform(osg::Uniform::FLOAT_MAT4, "osgSim_EyeToOverlay" + std::to_string(_textureUnit));

    osg::StateSet& state = *(data->_mainSubgraphStateSet = new osg::StateSet);
    state.setTextureAttributeAndModes(_textureUnit, data->_texture);
    state.setAssociatedTextureModes(_textureUnit, data->_texgenNode->getTexGen(), osg::StateAttribute::ON);
    if (_texEnvMode != GL_NONE)
        state.setTextureAttribute(_textureUnit, new osg::TexEnv(osg::TexEnv::Mode(_texEnvMode)));
    state.setAttribute(coordinateMode(_textureUnit)->createAttribute());
    state.addUniform(data->_eyeToTexture);
    return data;
}

OverlayNode::OverlayData* OverlayNode::getOverlayData(osgUtil::CullVisitor* cv)
{
    const std::lock_guard lock(_overlayDataMapMutex);
    std::erase_if(_overlayDataMap, [](const auto& entry) { return !entry.second->_visitor.valid(); });
    osg::ref_ptr<OverlayData>& data = _overlayDataMap[cv];
    if (!data || data->_hasOldSettings)
    {
        data = createOverlayData();
        data->_visitor = cv;
    }
    return data.get();
}

OverlayNode::OverlayData& OverlayNode::dataForThisVisit(OverlayData& first, unsigned int frame) const
{
    // The limit is for applications that never advance the frame number.
    const unsigned int maxVisits = followsView() ? 16 : 4096;
    const bool isRepeat = std::exchange(first._frame, frame) == frame && frame != osg::UNINITIALIZED_FRAME_NUMBER;
    first._visit = isRepeat ? (first._visit + 1) % maxVisits : 0;
    if (first._visit == 0) return first;
    if (first._laterVisits.size() < first._visit)
        first._laterVisits.push_back(createOverlayData(followsView() ? nullptr : first._texture.get()));
    return *first._laterVisits[first._visit - 1];
}

bool OverlayNode::drawOverlay(osgUtil::CullVisitor& cv, OverlayData& data)
{
    const OverlayGround ground = groundOf(*this, cv.getNodePath());
    if (!(ground.overlay.radius() > 0)) return false;
    const bool favorNear = _overlayTechnique == VIEW_DEPENDENT_WITH_PERSPECTIVE_OVERLAY;
    const std::optional<OverlayFit> fit =
        followsView() ? fitOverlayToView(ground, *cv.getModelViewMatrix(), *cv.getProjectionMatrix(), favorNear)
                      : fitWholeOverlay(ground);
    if (!fit) return false;

    data._localToTexture = fit->toTexture;
    data._texgenNode->getTexGen()->setPlanesFromMatrix(fit->toTexture);
    data._textureFrustum.setToUnitFrustum(false, false);
    data._textureFrustum.transformProvidingInverse(fit->view * fit->projection);
    data._camera->setViewMatrix(fit->view);
    data._camera->setProjectionMatrix(fit->projection);
    data._camera->accept(cv);
    data._isDrawn = true;
    return true;
}

void OverlayNode::cull(osgUtil::CullVisitor& cv)
{
    OverlayData& first = *getOverlayData(&cv);
    OverlayData& visit = dataForThisVisit(first, cv.getTraversalNumber());
    OverlayData& picture = followsView() ? visit : first;
    const bool isDue = followsView() || !picture._isDrawn || (_continuousUpdate && &visit == &first);
    if (isDue && !drawOverlay(cv, picture)) return osg::Group::traverse(cv);

    visit._eyeToTexture->set(osg::Matrixf(osg::Matrix::inverse(*cv.getModelViewMatrix()) * picture._localToTexture));
    cv.addPositionedTextureAttribute(_textureUnit, cv.getModelViewMatrix(), picture._texgenNode->getTexGen());
    const StateInVolume draped(cv, visit._mainSubgraphStateSet.get(), picture._textureFrustum);
    osg::Group::traverse(cv);
}

void OverlayNode::traverse(osg::NodeVisitor& nv)
{
    // The overlay's bound is no part of the scene's. It is computed here, so that cull threads only read it.
    if (_overlaySubgraph && nv.getVisitorType() == nv.UPDATE_VISITOR) _overlaySubgraph->getBound();

    if (_overlaySubgraph && nv.asCullVisitor()) return cull(*nv.asCullVisitor());
    osg::Group::traverse(nv);
}
} // namespace osgSim
