#include <osg/OcclusionQueryNode>

#include <osg/ColorMask>
#include <osg/ComputeBoundsVisitor>
#include <osg/CullStack>
#include <osg/Depth>
#include <osg/PolygonMode>
#include <osg/PolygonOffset>

#include <mutex>

namespace osg
{
namespace
{

constexpr unsigned int forcedOn = StateAttribute::ON | StateAttribute::PROTECTED;
constexpr unsigned int forcedOff = StateAttribute::OFF | StateAttribute::PROTECTED;

/// Pulled towards the eye, so that a child that fills a face of the box does not hide it.
StateSet* newBoxState(PolygonMode::Mode fill)
{
    auto* state = new StateSet;
    state->setMode(GL_LIGHTING, forcedOff);
    state->setTextureMode(0, GL_TEXTURE_2D, forcedOff);
    state->setMode(GL_CULL_FACE, forcedOn);
    state->setAttribute(new PolygonMode(PolygonMode::FRONT_AND_BACK, fill), forcedOn);
    state->setAttributeAndModes(new PolygonOffset(-1, -1), forcedOn);
    return state;
}

/// Gives the geometry the six faces of a box, on vertices in the order of BoundingBox::corner.
void addBoxFaces(Geometry& geometry, Vec3Array* corners)
{
    constexpr GLubyte faces[] = {0, 2, 3, 1, 4, 5, 7, 6, 0, 1, 5, 4, 2, 6, 7, 3, 0, 4, 6, 2, 1, 3, 7, 5};
    geometry.setDataVariance(Object::DYNAMIC);
    geometry.setVertexArray(corners);
    const Vec4 white(1, 1, 1, 1);
    geometry.setColorArray(new Vec4Array(1, &white), Array::BIND_OVERALL);
    geometry.addPrimitiveSet(new DrawElementsUByte(GL_QUADS, std::begin(faces), std::end(faces)));
}

/// The near plane cuts the front off such a box, so a query would miss what is inside.
bool reachesNearPlane(const BoundingBox& box, NodeVisitor& visitor)
{
    CullStack* view = visitor.asCullStack();
    if (!view) return false;
    const Matrix toClip = *view->getModelViewMatrix() * *view->getProjectionMatrix();
    for (unsigned int i = 0; i < 8; ++i)
        if (const Vec4d corner = Vec4d(box.corner(i), 1) * toClip; corner.z() <= -corner.w()) return true;
    return false;
}

} // namespace

StateSet* initOQState()
{
    StateSet* state = newBoxState(PolygonMode::FILL);
    state->setRenderBinDetails(9, "RenderBin");
    state->setMode(GL_ALPHA_TEST, forcedOff);
    state->setAttribute(new ColorMask(false, false, false, false), forcedOn);
    state->setAttributeAndModes(new Depth(Depth::LEQUAL, 0, 1, false), forcedOn);
    return state;
}

StateSet* initOQDebugState() { return newBoxState(PolygonMode::LINE); }

/// Draws nothing. It picks up a count in the frames between queries, since only drawing has the context.
class OcclusionQueryNode::Collector : public Drawable
{
public:
    explicit Collector(const QueryGeometry* query) : _query(query) { setCullingActive(false); }
    void drawImplementation(RenderInfo& renderInfo) const override { _query->collect(renderInfo); }

private:
    ref_ptr<const QueryGeometry> _query;
};

OcclusionQueryNode::OcclusionQueryNode() { OcclusionQueryNode::createSupportNodes(); }

OcclusionQueryNode::OcclusionQueryNode(const OcclusionQueryNode& other, const CopyOp& copyop)
    : Group(other, copyop), _enabled(other._enabled), _visThreshold(other._visThreshold),
      _queryFrameCount(other._queryFrameCount), _debugBB(other._debugBB)
{
    OcclusionQueryNode::createSupportNodes();
    setQueryStateSet(copyop(other.getQueryStateSet()));
    setDebugStateSet(copyop(other.getDebugStateSet()));
    if (!other.hasOwnQueryGeometry()) return;
    // Counts are kept in the geometry, so only its shape can be shared.
    const ref_ptr<QueryGeometry> shape = new QueryGeometry(getName());
    shape->setVertexArray(other.queryGeometry()->getVertexArray());
    shape->setPrimitiveSetList(other.getQueryGeometry()->getPrimitiveSetList());
    setQueryGeometry(shape.get());
}

OcclusionQueryNode::~OcclusionQueryNode() = default;

void OcclusionQueryNode::createSupportNodes()
{
    _queryGeode = new Geode;
    _debugGeode = new Geode;
    setQueryStateSet(initOQState());
    setDebugStateSet(initOQDebugState());
    setQueryGeometry(nullptr);
}

void OcclusionQueryNode::setQueryGeometry(QueryGeometry* geometry)
{
    if (geometry) return setQueryGeometryInternal(geometry, new Geometry(*geometry), USER_DEFINED);
    const ref_ptr<QueryGeometry> box = new QueryGeometry(getName());
    addBoxFaces(*box, new Vec3Array(8));
    setQueryGeometryInternal(box.get(), new Geometry(*box), INVALID);
    dirtyBound();
}

void OcclusionQueryNode::setQueryGeometryInternal(QueryGeometry* query, Geometry* debug, QueryGeometryState state)
{
    if (!query || !debug) return;
    _collector = new Collector(query);
    for (const auto& [geode, geometry] :
         {std::pair<Geode*, Geometry*>(_queryGeode.get(), query), {_debugGeode.get(), debug}})
        geode->getNumDrawables() > 0 ? geode->setDrawable(0, geometry) : geode->addDrawable(geometry);
    _queryGeometryState = state;
}

void OcclusionQueryNode::updateDefaultQueryGeometry()
{
    if (hasOwnQueryGeometry()) return;
    ComputeBoundsVisitor bounds;
    traverse(bounds);
    _queryGeometryState = bounds.getBoundingBox().valid() ? VALID : INVALID;
    if (!isQueryGeometryValid()) return;

    auto& corners = static_cast<Vec3Array&>(*queryGeometry()->getVertexArray());
    for (unsigned int i = 0; i < corners.size(); ++i) corners[i] = bounds.getBoundingBox().corner(i);
    corners.dirty();
    queryGeometry()->dirtyBound();
    _debugGeode->getDrawable(0)->dirtyBound();
}

BoundingSphere OcclusionQueryNode::computeBound() const
{
    const std::lock_guard lock(_computeBoundMutex);
    const_cast<OcclusionQueryNode*>(this)->updateDefaultQueryGeometry();
    return Group::computeBound();
}

void OcclusionQueryNode::resetQueries()
{
    const std::lock_guard lock(_frameCountMutex);
    _frameCountMap.clear();
    queryGeometry()->reset();
}

bool OcclusionQueryNode::isHidden(const Camera* camera, NodeVisitor& visitor)
{
    if (!_enabled || !isQueryGeometryValid()) return false;
    QueryGeometry& query = *queryGeometry();
    const auto last = _frameCountMap.find(camera);
    const bool outOfDate =
        last == _frameCountMap.end() || visitor.getTraversalNumber() - last->second > _queryFrameCount + 1ULL;
    if (outOfDate || reachesNearPlane(query.getBoundingBox(), visitor))
    {
        query.forget(camera);
        return false;
    }
    const QueryGeometry::QueryResult result = query.getQueryResult(camera);
    return result.valid && result.numPixels <= _visThreshold;
}

bool OcclusionQueryNode::getPassed(const Camera* camera, NodeVisitor& visitor)
{
    getBound(); // fits the box to the children
    const std::lock_guard lock(_frameCountMutex);
    _passed = !isHidden(camera, visitor);
    return _passed;
}

void OcclusionQueryNode::traverseQuery(const Camera* camera, NodeVisitor& visitor)
{
    if (!_enabled || !isQueryGeometryValid() || reachesNearPlane(queryGeometry()->getBoundingBox(), visitor)) return;
    const std::lock_guard lock(_frameCountMutex);
    const unsigned int frame = visitor.getTraversalNumber();
    const auto [last, isFirst] = _frameCountMap.try_emplace(camera, frame);
    if (isFirst || frame - last->second >= _queryFrameCount)
    {
        last->second = frame;
        _queryGeode->accept(visitor);
    }
    else if (queryGeometry()->isWaiting(camera))
        _collector->accept(visitor);
}

void OcclusionQueryNode::traverseDebug(NodeVisitor& visitor)
{
    if (_debugBB && _enabled && isQueryGeometryValid()) _debugGeode->accept(visitor);
}

void OcclusionQueryNode::resizeGLObjectBuffers(unsigned int maxSize)
{
    Group::resizeGLObjectBuffers(maxSize);
    _queryGeode->resizeGLObjectBuffers(maxSize);
    _debugGeode->resizeGLObjectBuffers(maxSize);
}

void OcclusionQueryNode::releaseGLObjects(State* state) const
{
    Group::releaseGLObjects(state);
    _queryGeode->releaseGLObjects(state);
    _debugGeode->releaseGLObjects(state);
}

void OcclusionQueryNode::flushDeletedQueryObjects(unsigned int contextID, double currentTime, double& availableTime)
{
    QueryGeometry::flushDeletedQueryObjects(contextID, currentTime, availableTime);
}

void OcclusionQueryNode::discardDeletedQueryObjects(unsigned int contextID)
{
    QueryGeometry::discardDeletedQueryObjects(contextID);
}

} // namespace osg
