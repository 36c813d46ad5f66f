#include <osgUtil/RenderStage>

#include <osgUtil/Statistics>

namespace osgUtil
{

RenderStage::RenderStage() { _stage = this; }

RenderStage::RenderStage(SortMode mode) : RenderBin(mode) { _stage = this; }

RenderStage::RenderStage(const RenderStage& other, const osg::CopyOp& copyop)
    : RenderBin(other, copyop), _preRenderList(other._preRenderList), _postRenderList(other._postRenderList),
      _viewport(other._viewport), _drawBuffer(other._drawBuffer), _drawBufferApplyMask(other._drawBufferApplyMask),
      _readBuffer(other._readBuffer), _readBufferApplyMask(other._readBufferApplyMask), _clearMask(other._clearMask),
      _colorMask(other._colorMask), _clearColor(other._clearColor), _clearAccum(other._clearAccum),
      _clearDepth(other._clearDepth), _clearStencil(other._clearStencil), _cameraRequiresSetUp(other._camera.valid()),
      _camera(other._camera), _level(other._level), _face(other._face),
      _imageReadPixelFormat(other._imageReadPixelFormat), _imageReadPixelDataType(other._imageReadPixelDataType),
      _disableFboAfterRender(other._disableFboAfterRender)
{
    _stage = this;
}

RenderStage::~RenderStage() = default;

template<class Visit> void RenderStage::forEachDependentStage(Visit visit) const
{
    for (const RenderStageList* list : {&_preRenderList, &_postRenderList})
        for (const RenderStageOrderPair& entry : *list) visit(*entry.second);
}

void RenderStage::reset()
{
    RenderBin::reset();
    _stageDrawnThisFrame = false;
    if (_renderStageLighting) _renderStageLighting->reset();

    for (RenderStageList* list : {&_preRenderList, &_postRenderList})
    {
        for (RenderStageOrderPair& entry : *list) entry.second = nullptr;
        _spareListNodes.splice(_spareListNodes.end(), *list);
    }
}

void RenderStage::setDrawBuffer(GLenum buffer, bool applyMask)
{
    _drawBuffer = buffer;
    _drawBufferApplyMask = applyMask;
}

void RenderStage::setReadBuffer(GLenum buffer, bool applyMask)
{
    _readBuffer = buffer;
    _readBufferApplyMask = applyMask;
}

void RenderStage::setCamera(osg::Camera* camera)
{
    if (_camera == camera) return;
    _camera = camera;
    _cameraRequiresSetUp = true;
}

void RenderStage::setTexture(osg::Texture* texture, unsigned int level, unsigned int face)
{
    _face = face;
    _level = level;
    _texture = texture;
}

void RenderStage::attach(osg::Camera::BufferComponent buffer, osg::Image* image)
{
    _bufferAttachmentMap[buffer]._image = image;
}

void RenderStage::setMultisampleResolveFramebufferObject(osg::FrameBufferObject* fbo)
{
    if (fbo && fbo->isMultisample())
    {
        OSG_WARN << "RenderStage: a multisampled frame buffer object cannot be a resolve target." << std::endl;
        return;
    }
    _resolveFbo = fbo;
}

PositionalStateContainer* RenderStage::getPositionalStateContainer() const
{
    if (!_renderStageLighting) _renderStageLighting = new PositionalStateContainer;
    return _renderStageLighting.get();
}

void RenderStage::addPositionedAttribute(osg::RefMatrix* matrix, const osg::StateAttribute* attribute)
{
    getPositionalStateContainer()->addPositionedAttribute(matrix, attribute);
}

void RenderStage::addPositionedTextureAttribute(unsigned int textureUnit, osg::RefMatrix* matrix,
                                                const osg::StateAttribute* attribute)
{
    getPositionalStateContainer()->addPositionedTextureAttribute(textureUnit, matrix, attribute);
}

void RenderStage::insertStage(RenderStageList& list, RenderStage* stage, int order)
{
    // A stage is drawn once, so a second entry would only count its leaves twice.
    const auto isListed = [&](const RenderStageOrderPair& entry) { return entry.second.get() == stage; };
    if (!stage || stage == this || std::ranges::any_of(list, isListed)) return;

    if (_spareListNodes.empty()) _spareListNodes.emplace_back();
    _spareListNodes.front() = RenderStageOrderPair(order, stage);
    const auto later =
        std::ranges::find_if(list, [&](const RenderStageOrderPair& entry) { return entry.first > order; });
    list.splice(later, _spareListNodes, _spareListNodes.begin());
}

void RenderStage::addPreRenderStage(RenderStage* stage, int order) { insertStage(_preRenderList, stage, order); }

void RenderStage::addPostRenderStage(RenderStage* stage, int order) { insertStage(_postRenderList, stage, order); }

void RenderStage::sort()
{
    forEachDependentStage([](RenderStage& stage) { stage.sort(); });
    RenderBin::sort();
}

bool RenderStage::getStats(Statistics& stats) const
{
    if (_renderStageLighting)
        for (const auto& record : _renderStageLighting->_attrList)
            stats.addLight(record.first->getType() == osg::StateAttribute::LIGHT);

    bool found = RenderBin::getStats(stats);
    forEachDependentStage([&](const RenderStage& stage) { found |= stage.getStats(stats); });
    return found;
}

unsigned int RenderStage::computeNumberOfDynamicRenderLeaves() const
{
    unsigned int count = RenderBin::computeNumberOfDynamicRenderLeaves();
    forEachDependentStage([&](const RenderStage& stage) { count += stage.computeNumberOfDynamicRenderLeaves(); });
    return count;
}

void RenderStage::collateReferencesToDependentCameras()
{
    _dependentCameras.clear();
    forEachDependentStage([&](RenderStage& stage) {
        stage.collateReferencesToDependentCameras();
        if (stage.getCamera()) _dependentCameras.emplace_back(stage.getCamera());
    });
}

void RenderStage::clearReferencesToDependentCameras()
{
    forEachDependentStage([](RenderStage& stage) { stage.clearReferencesToDependentCameras(); });
    _dependentCameras.clear();
}

void RenderStage::releaseGLObjects(osg::State* state) const
{
    RenderBin::releaseGLObjects(state);
    forEachDependentStage([&](const RenderStage& stage) { stage.releaseGLObjects(state); });
    for (const osg::Object* target :
         std::initializer_list<const osg::Object*>{_texture.get(), _fbo.get(), _resolveFbo.get()})
        if (target) target->releaseGLObjects(state);
}

} // namespace osgUtil
