#include <osg/NodeVisitor>

#include <osg/AutoTransform>
#include <osg/Billboard>
#include <osg/Camera>
#include <osg/CameraView>
#include <osg/ClearNode>
#include <osg/ClipNode>
#include <osg/CoordinateSystemNode>
#include <osg/Drawable>
#include <osg/Geode>
#include <osg/Geometry>
#include <osg/Group>
#include <osg/LOD>
#include <osg/LightSource>
#include <osg/MatrixTransform>
#include <osg/OccluderNode>
#include <osg/OcclusionQueryNode>
#include <osg/PagedLOD>
#include <osg/PositionAttitudeTransform>
#include <osg/Projection>
#include <osg/ProxyNode>
#include <osg/Sequence>
#include <osg/StateSetSwitchNode>
#include <osg/Switch>
#include <osg/TexGenNode>
#include <osg/Transform>

namespace osg
{

NodeVisitor::NodeVisitor(TraversalMode mode) : _traversalMode(mode) {}

NodeVisitor::NodeVisitor(VisitorType type, TraversalMode mode) : _traversalMode(mode), _visitorType(type) {}

NodeVisitor::NodeVisitor(const NodeVisitor& other, const CopyOp& copyop)
    : Object(other, copyop), _traversalMode(other._traversalMode), _traversalMask(other._traversalMask),
      _nodeMaskOverride(other._nodeMaskOverride), _visitorType(other._visitorType),
      _traversalNumber(other._traversalNumber)
{}

NodeVisitor::~NodeVisitor() = default;

ValueMap* NodeVisitor::getOrCreateValueMap()
{
    if (!_valueMap) setValueMap(new ValueMap);
    return getValueMap();
}

ValueStack* NodeVisitor::getOrCreateValueStack()
{
    if (!_valueStack) setValueStack(new ValueStack);
    return getValueStack();
}

void NodeVisitor::prependToNodePath(Node* node) { _nodePath.insert(_nodePath.begin(), node); }
void NodeVisitor::dropFrontOfNodePath() { _nodePath.erase(_nodePath.begin()); }

void NodeVisitor::apply(Node& node) { traverse(node); }
void NodeVisitor::apply(Drawable& node) { apply(static_cast<Node&>(node)); }
void NodeVisitor::apply(Geometry& node) { apply(static_cast<Drawable&>(node)); }
void NodeVisitor::apply(Group& node) { apply(static_cast<Node&>(node)); }
void NodeVisitor::apply(Geode& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(Billboard& node) { apply(static_cast<Geode&>(node)); }
void NodeVisitor::apply(Transform& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(AutoTransform& node) { apply(static_cast<Transform&>(node)); }
void NodeVisitor::apply(Camera& node) { apply(static_cast<Transform&>(node)); }
void NodeVisitor::apply(CameraView& node) { apply(static_cast<Transform&>(node)); }
void NodeVisitor::apply(MatrixTransform& node) { apply(static_cast<Transform&>(node)); }
void NodeVisitor::apply(PositionAttitudeTransform& node) { apply(static_cast<Transform&>(node)); }
void NodeVisitor::apply(ClearNode& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(ClipNode& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(CoordinateSystemNode& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(LightSource& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(LOD& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(PagedLOD& node) { apply(static_cast<LOD&>(node)); }
void NodeVisitor::apply(OccluderNode& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(OcclusionQueryNode& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(Projection& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(ProxyNode& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(Sequence& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(Switch& node) { apply(static_cast<Group&>(node)); }
void NodeVisitor::apply(TexGenNode& node) { apply(static_cast<Group&>(node)); }

void NodeVisitor::apply(StateSetSwitchNode& node)
{
    // An event visitor that takes this for a Group would reach only the node's own StateSet.
    if (_visitorType == EVENT_VISITOR) node.runSlotEventCallbacks(*this);
    apply(static_cast<Group&>(node));
}

} // namespace osg
