#include <osg/NodeTrackerCallback>

#include <osg/Camera>
#include <osg/CameraView>
#include <osg/MatrixTransform>
#include <osg/PositionAttitudeTransform>

namespace osg
{

namespace
{

Node* lastNodeOf(const ObserverNodePath& observed)
{
    NodePath path;
    observed.getNodePath(path);
    return path.empty() ? nullptr : path.back();
}

template<class Posed> void poseLike(Posed& transform, const Matrix& localToWorld)
{
    Vec3d position, scale;
    Quat attitude, scaleOrientation;
    localToWorld.decompose(position, attitude, scale, scaleOrientation);
    transform.setPosition(position);
    transform.setAttitude(attitude);
}

} // namespace

NodeTrackerCallback::NodeTrackerCallback() = default;

NodeTrackerCallback::NodeTrackerCallback(const NodeTrackerCallback& other, const CopyOp& copyop)
    : Object(other, copyop), Callback(other, copyop), NodeCallback(other, copyop), _trackNodePath(other._trackNodePath)
{}

void NodeTrackerCallback::setTrackNode(Node* node) { _trackNodePath.setNodePathTo(node); }
Node* NodeTrackerCallback::getTrackNode() { return lastNodeOf(_trackNodePath); }
const Node* NodeTrackerCallback::getTrackNode() const { return lastNodeOf(_trackNodePath); }

void NodeTrackerCallback::operator()(Node* node, NodeVisitor* visitor)
{
    if (visitor->getVisitorType() == NodeVisitor::UPDATE_VISITOR) update(*node);
    traverse(node, visitor);
}

void NodeTrackerCallback::update(Node& node)
{
    NodePath path;
    Transform* transform = node.asTransform();
    if (!transform || !_trackNodePath.getNodePath(path) || path.empty()) return;

    if (Camera* camera = node.asCamera())
        camera->setViewMatrix(computeWorldToLocal(path));
    else if (MatrixTransform* byMatrix = transform->asMatrixTransform())
        byMatrix->setMatrix(computeLocalToWorld(path));
    else if (PositionAttitudeTransform* byPose = transform->asPositionAttitudeTransform())
        poseLike(*byPose, computeLocalToWorld(path));
    else if (auto* cameraView = dynamic_cast<CameraView*>(transform))
        poseLike(*cameraView, computeLocalToWorld(path));
}

} // namespace osg
