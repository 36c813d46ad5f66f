#include <osg/Drawable>

#include "ApplicationScope.h"
#include "VertexInputs.h"
#include "osg/context/ParallelWork.h"

#include <osg/ContextData>
#include <osg/NodeVisitor>
#include <osg/PrimitiveAssembly>
#include <osg/State>

#include <utility>

namespace osg
{
namespace
{

/// Takes in every vertex that is drawn, whatever the mode.
struct BoxAroundVertices : detail::VertexFunctorBase<BoxAroundVertices>
{
    BoundingBox box;

    template<class Indices> void assemble(GLenum, GLsizei count, Indices at)
    {
        for (GLsizei i = 0; i < count; ++i)
            if (at[i] < _vertexArraySize) box.expandBy(_vertexArrayPtr[at[i]]);
    }
};

struct ApplicationDisplayLists : GLObjectManager
{
    explicit ApplicationDisplayLists(unsigned contextID) : GLObjectManager("display lists", contextID) {}
    void deleteGLObject(GLuint list) override { glDeleteLists(list, 1); }
};

std::atomic<unsigned> displayListsToRetain = 0;

} // namespace

Drawable::Drawable() = default;

Drawable::Drawable(const Drawable& other, const CopyOp& copyop)
    : Node(other, copyop), _boundingBox(other._boundingBox), _drawCallback(other._drawCallback),
      _supportsDisplayList(other._supportsDisplayList), _useDisplayList(other._useDisplayList),
      _supportsVertexBufferObjects(other._supportsVertexBufferObjects),
      _useVertexBufferObjects(other._useVertexBufferObjects), _initialBoundingBox(other._initialBoundingBox),
      _computeBoundingBoxCallback(other._computeBoundingBoxCallback), _shape(copyop(other._shape.get())),
      _createVertexArrayStateCallback(other._createVertexArrayStateCallback)
{
    setUseVertexArrayObject(other._useVertexArrayObject);
}

Drawable::~Drawable()
{
    for (unsigned i = 0; i < _globjList.size(); ++i) releaseDisplayList(i);
}

void Drawable::computeDataVariance()
{
    if (getDataVariance() != UNSPECIFIED) return;
    setDataVariance(getUpdateCallback() || getEventCallback() || getCullCallback() ? DYNAMIC : STATIC);
}

void Drawable::setInitialBound(const BoundingBox& box)
{
    _initialBoundingBox = box;
    dirtyBound();
}

BoundingSphere Drawable::computeBound() const { return {getBoundingBox()}; }

BoundingBox Drawable::computeBoundingBox() const
{
    BoxAroundVertices functor;
    accept(functor);
    return functor.box;
}

void Drawable::updateBounds() const
{
    const auto lock = ParallelWork::lockSharedData();
    if (_boundingSphereComputed) return;
    BoundingBox box = _initialBoundingBox;
    box.expandBy(_computeBoundingBoxCallback ? _computeBoundingBoxCallback->computeBound(*this) : computeBoundingBox());
    setBound(box);
}

void Drawable::setBound(const BoundingBox& box) const
{
    _boundingBox = box;
    _boundingSphere = box.valid() ? BoundingSphere(box.center(), box.radius()) : BoundingSphere();
    markBoundComputed();
}

void Drawable::setSupportsDisplayList(bool supported)
{
    if (!supported && _supportsDisplayList) setUseDisplayList(false);
    _supportsDisplayList = supported;
}

void Drawable::setUseDisplayList(bool use)
{
    if (use == _useDisplayList) return;
    if (use && !_supportsDisplayList)
    {
        OSG_WARN << className() << " \"" << getName() << "\" does not support display lists, so they stay off."
                 << std::endl;
        return;
    }
    _useDisplayList = use;
    dirtyGLObjects();
}

void Drawable::setUseVertexBufferObjects(bool use)
{
    if (use == _useVertexBufferObjects) return;
    _useVertexBufferObjects = use;
    dirtyGLObjects();
}

void Drawable::setUseVertexArrayObject(bool use)
{
    _useVertexArrayObject = use;
    // Sized now, because contexts that draw in parallel must not grow it.
    const unsigned contexts = use ? DisplaySettings::instance()->getMaxNumberOfGraphicsContexts() : 0;
    if (contexts > _vertexArrayStateList.size()) _vertexArrayStateList.resize(contexts);
}

void Drawable::setDrawCallback(DrawCallback* callback)
{
    _drawCallback = callback;
    dirtyGLObjects();
}

void Drawable::dirtyGLObjects()
{
    ++_dirtyCount;
    BufferData::noteEdit();
    for (unsigned i = 0; i < _globjList.size(); ++i) releaseDisplayList(i);
    for (unsigned i = 0; i < _vertexArrayStateList.size(); ++i)
        if (_vertexArrayStateList[i]) _vertexArrayStateList[i]->dirty();
}

// With no display list to record, only subclasses have anything to prepare.
void Drawable::compileGLObjects(RenderInfo&) const {}

void Drawable::resizeGLObjectBuffers(unsigned int maxSize)
{
    Node::resizeGLObjectBuffers(maxSize);
    osg::resizeGLObjectBuffers(_drawCallback, maxSize);
    if (_useVertexArrayObject) _vertexArrayStateList.resize(maxSize);
}

void Drawable::releaseGLObjects(State* state) const
{
    Node::releaseGLObjects(state);
    osg::releaseGLObjects(_drawCallback, state);

    const auto concerned = [state](unsigned contextID) { return !state || state->getContextID() == contextID; };
    for (unsigned i = 0; i < _packedMeshes.size(); ++i)
        if (concerned(i)) _packedMeshes[i] = nullptr;
    for (unsigned i = 0; i < _globjList.size(); ++i)
        if (concerned(i)) releaseDisplayList(i);
    for (unsigned i = 0; i < _vertexArrayStateList.size(); ++i)
        if (concerned(i)) _vertexArrayStateList[i] = nullptr;
}

void Drawable::releaseDisplayList(unsigned int contextID) const
{
    deleteDisplayList(contextID, std::exchange(_globjList[contextID], 0));
}

void Drawable::drawInner(RenderInfo& renderInfo) const
{
    if (_drawCallback)
        _drawCallback->drawImplementation(renderInfo, this);
    else
        drawImplementation(renderInfo);
}

void Drawable::drawApplicationCode(RenderInfo& renderInfo) const
{
    State& state = *renderInfo.getState();
    VertexArrayState* own = nullptr;
    if (_useVertexArrayObject && state.get<GLExtensions>()->isVAOSupported)
    {
        ref_ptr<VertexArrayState>& arrays = _vertexArrayStateList[state.getContextID()];
        if (!arrays) arrays = createVertexArrayState(renderInfo);
        own = arrays.get();
    }
    const geometry::ApplicationScope scope(state, own);
    drawInner(renderInfo);
}

VertexArrayState* Drawable::createVertexArrayState(RenderInfo& renderInfo) const
{
    if (!_createVertexArrayStateCallback) return createVertexArrayStateImplementation(renderInfo);
    return _createVertexArrayStateCallback->createVertexArrayStateImplementation(renderInfo, this);
}

VertexArrayState* Drawable::createVertexArrayStateImplementation(RenderInfo& renderInfo) const
{
    auto* arrays = new VertexArrayState(renderInfo.getState());
    if (_useVertexArrayObject) arrays->generateVertexArrayObject();
    return arrays;
}

GLuint Drawable::generateDisplayList(unsigned int contextID, unsigned int)
{
    return GLExtensions::Get(contextID, true)->isCompatibilityProfile ? glGenLists(1) : 0;
}

void Drawable::deleteDisplayList(unsigned int contextID, GLuint list, unsigned int)
{
    if (list) get<ApplicationDisplayLists>(contextID)->scheduleGLObjectForDeletion(list);
}

void Drawable::setMinimumNumberOfDisplayListsToRetainInCache(unsigned int minimum) { displayListsToRetain = minimum; }

unsigned int Drawable::getMinimumNumberOfDisplayListsToRetainInCache() { return displayListsToRetain; }

} // namespace osg
