#include <osgUtil/CullVisitor>

#include "osg/culling/EyeDistances.h"
#include "osgUtil/cull/PooledLeaf.h"
#include "osgUtil/render/StateGraphFilling.h"

namespace osgUtil
{
namespace
{

PooledLeaf& asPooled(const osg::ref_ptr<RenderLeaf>& leaf) { return static_cast<PooledLeaf&>(*leaf); }

} // namespace

CullVisitor::CullVisitor()
    : osg::NodeVisitor(CULL_VISITOR, TRAVERSE_ACTIVE_CHILDREN), _identifier(new Identifier),
      _leafAllocator(std::make_unique<osg::BlockAllocator>())
{}

CullVisitor::CullVisitor(const CullVisitor& other)
    : osg::Object(other), osg::NodeVisitor(other), osg::CullStack(other), _identifier(other._identifier),
      _leafAllocator(std::make_unique<osg::BlockAllocator>())
{}

CullVisitor::~CullVisitor()
{
    for (const osg::ref_ptr<RenderLeaf>& leaf : _reuseRenderLeafList) asPooled(leaf).leavePool();
}

osg::ref_ptr<CullVisitor>& CullVisitor::prototype()
{
    static osg::ref_ptr<CullVisitor> visitor = new CullVisitor;
    return visitor;
}

CullVisitor* CullVisitor::create() { return prototype() ? prototype()->clone() : new CullVisitor; }

void CullVisitor::reset()
{
    // A camera that is not reached again would otherwise keep its leaves and matrices out of the pools.
    for (const osg::ref_ptr<RenderStage>& stage : _cameraStages)
    {
        stage->reset();
        if (StateGraph* graph = stage->getStateGraph()) graph->clean();
    }
    _cameraStages.clear();
    releaseUnusedLeaves();
    _currentReuseRenderLeafIndex = _traversalOrderNumber = 0;
    osg::CullStack::reset();

    _renderBinStack.clear();
    _binScopes.clear();
    _numberOfEncloseOverrideRenderBinDetails = 0;
    _cameraSlot = -1;
    _dispatchesDirectly = osg::isExactly<CullVisitor>(*this);
    _usesFlatGroups = false;

    _farPlaneCandidateMap.clear();
    _nearPlaneCandidateMap.clear();
    _computed_zfar = -FLT_MAX;
    _computed_znear = FLT_MAX;
}

float CullVisitor::getDistanceToEyePoint(const osg::Vec3& position, bool withLODScale) const
{
    return osg::scaleDistance((getEyeLocal() - position).length(), *this, withLODScale);
}

float CullVisitor::getDistanceFromEyePoint(const osg::Vec3& position, bool withLODScale) const
{
    return osg::scaleDistance(osg::eyeDepth(position, peekModelView()), *this, withLODScale);
}

float CullVisitor::getDistanceToViewPoint(const osg::Vec3& position, bool withLODScale) const
{
    return osg::scaleDistance((getViewPointLocal() - position).length(), *this, withLODScale);
}

void CullVisitor::setStateGraph(StateGraph* graph) { _rootStateGraph = _currentStateGraph = graph; }

void CullVisitor::setRenderStage(RenderStage* stage)
{
    _rootRenderStage = stage;
    setCurrentRenderBin(stage);
}

osg::Camera* CullVisitor::getCurrentCamera()
{
    RenderStage* stage = getCurrentRenderStage();
    return stage ? stage->getCamera() : nullptr;
}

void CullVisitor::pushStateSet(const osg::StateSet* stateset)
{
    _currentStateGraph = StateGraphFilling::childFor(*_currentStateGraph, stateset);
    if (stateset && stateset->useRenderBinDetails()) enterRenderBin(*stateset);
}

void CullVisitor::popStateSet()
{
    if (!_binScopes.empty() && _binScopes.back().graph == _currentStateGraph) leaveRenderBin();
    _currentStateGraph = _currentStateGraph->_parent;
}

void CullVisitor::enterRenderBin(const osg::StateSet& stateset)
{
    const int mode = stateset.getRenderBinMode();
    const bool overruled =
        _numberOfEncloseOverrideRenderBinDetails > 0 && !(mode & osg::StateSet::PROTECTED_RENDERBIN_DETAILS);
    const BinScope scope{_currentStateGraph, !overruled && !stateset.getBinName().empty(),
                         (mode & osg::StateSet::OVERRIDE_RENDERBIN_DETAILS) != 0};
    _binScopes.push_back(scope);
    _numberOfEncloseOverrideRenderBinDetails += scope.overrides;
    if (!scope.enteredBin) return;

    _renderBinStack.push_back(_currentRenderBin);
    RenderBin* outer = stateset.getNestRenderBins() ? _currentRenderBin : getCurrentRenderStage();
    _currentRenderBin = outer->find_or_insert(stateset.getBinNumber(), stateset.getBinName());
}

void CullVisitor::leaveRenderBin()
{
    const BinScope scope = _binScopes.back();
    _binScopes.pop_back();
    _numberOfEncloseOverrideRenderBinDetails -= scope.overrides;
    if (!scope.enteredBin) return;

    _currentRenderBin = _renderBinStack.back();
    _renderBinStack.pop_back();
}

RenderLeaf* CullVisitor::createOrReuseRenderLeaf(osg::Drawable* drawable, osg::RefMatrix* projection,
                                                 osg::RefMatrix* matrix, float depth)
{
    constexpr unsigned int lookAhead = 6;
    const unsigned int index = _currentReuseRenderLeafIndex++;
    if (index + lookAhead < _reuseRenderLeafList.size())
        osg::prefetch<sizeof(PooledLeaf)>(_reuseRenderLeafList[index + lookAhead].get());
    if (index == _reuseRenderLeafList.size()) _reuseRenderLeafList.emplace_back();

    osg::ref_ptr<RenderLeaf>& entry = _reuseRenderLeafList[index];
    if (!entry || asPooled(entry).isHeldOutsideThePool())
    {
        if (entry) asPooled(entry).leavePool();
        entry = new (*_leafAllocator) PooledLeaf;
    }
    PooledLeaf& leaf = asPooled(entry);
    leaf.fill(this, drawable, projection, matrix);
    leaf._depth = depth;
    leaf._traversalOrderNumber = _traversalOrderNumber++;
    return &leaf;
}

void CullVisitor::releaseUnusedLeaves()
{
    for (unsigned int i = _currentReuseRenderLeafIndex; i < _numFilledLeaves; ++i)
    {
        osg::ref_ptr<RenderLeaf>& entry = _reuseRenderLeafList[i];
        if (asPooled(entry).isHeldOutsideThePool())
        {
            asPooled(entry).leavePool();
            entry = new (*_leafAllocator) PooledLeaf;
        }
        asPooled(entry).clear();
    }
    _numFilledLeaves = _currentReuseRenderLeafIndex;
}

void CullVisitor::addDrawableAndDepth(osg::Drawable* drawable, osg::RefMatrix* matrix, float depth)
{
    if (_currentStateGraph->leaves_empty()) _currentRenderBin->addStateGraph(_currentStateGraph);
    StateGraphFilling::addLeaf(*_currentStateGraph,
                               *createOrReuseRenderLeaf(drawable, getProjectionMatrix(), matrix, depth));
}

void CullVisitor::addPositionedAttribute(osg::RefMatrix* matrix, const osg::StateAttribute* attribute)
{
    getCurrentRenderStage()->addPositionedAttribute(matrix, attribute);
}

void CullVisitor::addPositionedTextureAttribute(unsigned int textureUnit, osg::RefMatrix* matrix,
                                                const osg::StateAttribute* attribute)
{
    getCurrentRenderStage()->addPositionedTextureAttribute(textureUnit, matrix, attribute);
}

} // namespace osgUtil
