#include <osg/AnimationPath>

#include <osg/Camera>
#include <osg/CameraView>
#include <osg/MatrixTransform>
#include <osg/PositionAttitudeTransform>

namespace osg
{

namespace
{

AnimationPath::ControlPoint invertedPoint(const AnimationPath::ControlPoint& point)
{
    Matrix inverse;
    point.getInverse(inverse);
    return {inverse.getTrans(), point.getRotation().inverse(), componentDivide(Vec3d(1, 1, 1), point.getScale())};
}

} // namespace

AnimationPathCallback::AnimationPathCallback() = default;

AnimationPathCallback::AnimationPathCallback(const AnimationPathCallback& other, const CopyOp& copyop)
    : Object(other, copyop), Callback(other, copyop), NodeCallback(other, copyop), _animationPath(other._animationPath),
      _pivotPoint(other._pivotPoint), _useInverseMatrix(other._useInverseMatrix), _timeOffset(other._timeOffset),
      _timeMultiplier(other._timeMultiplier), _firstTime(other._firstTime), _latestTime(other._latestTime),
      _pause(other._pause), _pauseTime(other._pauseTime)
{}

AnimationPathCallback::AnimationPathCallback(AnimationPath* path, double timeOffset, double timeMultiplier)
    : _animationPath(path), _timeOffset(timeOffset), _timeMultiplier(timeMultiplier)
{}

AnimationPathCallback::AnimationPathCallback(const Vec3d& pivot, const Vec3d& axis, float angularVelocity)
    : _animationPath(new AnimationPath), _pivotPoint(pivot)
{
    // Interpolation takes the shorter way round, so the turn is given in quarters.
    _animationPath->insert(0, pivot);
    for (int quarter = 1; quarter <= 4 && angularVelocity != 0; ++quarter)
        _animationPath->insert(quarter * PI_2 / angularVelocity, {pivot, Quat(quarter % 4 * PI_2, axis)});
}

AnimationPathCallback::~AnimationPathCallback() = default;

void AnimationPathCallback::reset() { _firstTime = _pauseTime = DBL_MAX; }

void AnimationPathCallback::setPause(bool pause)
{
    if (pause && !_pause) _pauseTime = _latestTime;
    if (_pause && !pause && _firstTime != DBL_MAX && _pauseTime != DBL_MAX) _firstTime += _latestTime - _pauseTime;
    _pause = pause;
}

double AnimationPathCallback::getAnimationTime() const
{
    const double running =
        _firstTime == DBL_MAX ? 0 : (_pause && _pauseTime != DBL_MAX ? _pauseTime : _latestTime) - _firstTime;
    return (running - _timeOffset) * _timeMultiplier;
}

void AnimationPathCallback::operator()(Node* node, NodeVisitor* visitor)
{
    const FrameStamp* frameStamp = visitor->getFrameStamp();
    if (frameStamp && _animationPath && visitor->getVisitorType() == NodeVisitor::UPDATE_VISITOR)
    {
        _latestTime = frameStamp->getSimulationTime();
        if (!_pause && _firstTime == DBL_MAX) _firstTime = _latestTime;
        if (!_pause) update(*node);
    }
    traverse(node, visitor);
}

void AnimationPathCallback::update(Node& node)
{
    AnimationPath::ControlPoint point;
    Transform* transform = node.asTransform();
    if (!transform || !_animationPath || !_animationPath->getInterpolatedControlPoint(getAnimationTime(), point))
        return;

    const auto asMatrix = [&] {
        Matrix matrix;
        _useInverseMatrix ? point.getInverse(matrix) : point.getMatrix(matrix);
        matrix.preMultTranslate(-_pivotPoint);
        return matrix;
    };
    if (MatrixTransform* byMatrix = transform->asMatrixTransform()) return byMatrix->setMatrix(asMatrix());
    if (Camera* camera = node.asCamera()) return camera->setViewMatrix(asMatrix());

    if (_useInverseMatrix) point = invertedPoint(point);
    if (PositionAttitudeTransform* byPose = transform->asPositionAttitudeTransform())
    {
        byPose->setPivotPoint(_pivotPoint);
        byPose->setScale(point.getScale());
        byPose->setAttitude(point.getRotation());
        byPose->setPosition(point.getPosition());
    }
    else if (auto* cameraView = dynamic_cast<CameraView*>(transform))
    {
        cameraView->setAttitude(point.getRotation());
        cameraView->setPosition(point.getPosition());
    }
}

} // namespace osg
