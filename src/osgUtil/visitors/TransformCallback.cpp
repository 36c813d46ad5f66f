#include <osgUtil/TransformCallback>

#include <osg/MatrixTransform>

#include <utility>

namespace osgUtil
{

TransformCallback::TransformCallback(const osg::Vec3& pivot, const osg::Vec3& axis, float angularVelocity)
    : _angular_velocity(angularVelocity), _pivot(pivot), _axis(axis)
{}

void TransformCallback::operator()(osg::Node* node, osg::NodeVisitor* visitor)
{
    osg::MatrixTransform* transform = node->asTransform() ? node->asTransform()->asMatrixTransform() : nullptr;
    if (transform && visitor->getFrameStamp())
    {
        const double now = visitor->getFrameStamp()->getSimulationTime();
        const double before = std::exchange(_previousTime, now);
        // A node with several parents is visited several times in a frame.
        const bool isNewFrame =
            std::exchange(_previousTraversalNumber, visitor->getTraversalNumber()) != visitor->getTraversalNumber();
        if (isNewFrame && !_pause && before >= 0)
            transform->preMult(osg::Matrix::translate(-_pivot) *
                               osg::Matrix::rotate((now - before) * _angular_velocity, _axis) *
                               osg::Matrix::translate(_pivot));
    }
    traverse(node, visitor);
}

} // namespace osgUtil
