#include <osgSim/DOFTransform>

#include <osg/FrameStamp>

#include <array>
#include <utility>

namespace osgSim
{
/// Three values that are limited and animated alike.
struct DOFTransform::Axes
{
    osg::Vec3 DOFTransform::*current, DOFTransform::*min, DOFTransform::*max;
    /// The place of each among the nine flags. OpenFlight has pitch, roll and yaw, where the vectors start with
    /// heading.
    std::array<int, 3> places;

    static const Axes translation, rotation, scale;
};

const DOFTransform::Axes DOFTransform::Axes::translation{
    &DOFTransform::_currentTranslate, &DOFTransform::_minTranslate, &DOFTransform::_maxTranslate, {0, 1, 2}};
const DOFTransform::Axes DOFTransform::Axes::rotation{
    &DOFTransform::_currentHPR, &DOFTransform::_minHPR, &DOFTransform::_maxHPR, {5, 3, 4}};
const DOFTransform::Axes DOFTransform::Axes::scale{
    &DOFTransform::_currentScale, &DOFTransform::_minScale, &DOFTransform::_maxScale, {6, 7, 8}};

DOFTransform::DOFTransform() = default;

DOFTransform::DOFTransform(const DOFTransform& other, const osg::CopyOp& copyop) : osg::Transform(other, copyop)
{
    using D = DOFTransform;
    for (const Axes* axes : {&Axes::translation, &Axes::rotation, &Axes::scale})
        for (const auto member : {axes->current, axes->min, axes->max}) this->*member = other.*member;
    for (const auto member : {&D::_incrementTranslate, &D::_incrementHPR, &D::_incrementScale})
        this->*member = other.*member;
    for (const auto member : {&D::_Put, &D::_inversePut}) this->*member = other.*member;
    _previousTime = other._previousTime;
    _limitationFlags = other._limitationFlags;
    _increasingFlags = other._increasingFlags;
    _multOrder = other._multOrder;
    setAnimationOn(other._animationOn);
}

void DOFTransform::setCurrentHPR(const osg::Vec3& hpr)
{
    _currentHPR = hpr;
    dirtyBound();
}

void DOFTransform::setCurrentTranslate(const osg::Vec3& offset)
{
    _currentTranslate = offset;
    dirtyBound();
}

void DOFTransform::setCurrentScale(const osg::Vec3& scale)
{
    _currentScale = scale;
    dirtyBound();
}

void DOFTransform::setPutMatrix(const osg::Matrix& matrix)
{
    _Put = matrix;
    dirtyBound();
}

void DOFTransform::setInversePutMatrix(const osg::Matrix& matrix)
{
    _inversePut = matrix;
    dirtyBound();
}

void DOFTransform::setHPRMultOrder(MultOrder order)
{
    _multOrder = order;
    dirtyBound();
}

void DOFTransform::updateCurrentHPR(const osg::Vec3& hpr) { moveWithinLimits(Axes::rotation, hpr); }

void DOFTransform::updateCurrentTranslate(const osg::Vec3& offset) { moveWithinLimits(Axes::translation, offset); }

void DOFTransform::updateCurrentScale(const osg::Vec3& scale) { moveWithinLimits(Axes::scale, scale); }

void DOFTransform::moveWithinLimits(const Axes& axes, const osg::Vec3& wanted)
{
    for (int i = 0; i < 3; ++i)
    {
        const float low = (this->*axes.min)[i], high = (this->*axes.max)[i], target = wanted[i];
        const bool isLimited = (_limitationFlags >> (31 - axes.places[i]) & 1) != 0;
        if (isLimited && low == high) continue;

        const bool isBelow = isLimited && target < low, isAbove = isLimited && !isBelow && target > high;
        (this->*axes.current)[i] = isBelow ? low : isAbove ? high : target;
        if (isBelow) _increasingFlags |= 1 << axes.places[i];
        if (isAbove) _increasingFlags &= ~(1 << axes.places[i]);
    }
    dirtyBound();
}

osg::Vec3 DOFTransform::signedIncrement(const Axes& axes, osg::Vec3 increment) const
{
    for (int i = 0; i < 3; ++i)
        if (!(_increasingFlags >> axes.places[i] & 1)) increment[i] = -increment[i];
    return increment;
}

void DOFTransform::setAnimationOn(bool on)
{
    if (on == _animationOn) return;
    _animationOn = on;
    setNumChildrenRequiringUpdateTraversal(getNumChildrenRequiringUpdateTraversal() + (on ? 1 : -1));
}

void DOFTransform::animate(float deltaTime)
{
    if (!_animationOn) return;
    updateCurrentTranslate(_currentTranslate + signedIncrement(Axes::translation, _incrementTranslate) * deltaTime);
    updateCurrentHPR(_currentHPR + signedIncrement(Axes::rotation, _incrementHPR) * deltaTime);
    updateCurrentScale(_currentScale + signedIncrement(Axes::scale, _incrementScale) * deltaTime);
}

void DOFTransform::traverse(osg::NodeVisitor& nv)
{
    const osg::FrameStamp* stamp = nv.getVisitorType() == nv.UPDATE_VISITOR ? nv.getFrameStamp() : nullptr;
    // A node with several parents is reached more than once in a frame.
    if (stamp && std::exchange(_previousTraversalNumber, nv.getTraversalNumber()) != nv.getTraversalNumber())
    {
        const double now = stamp->getSimulationTime();
        animate(static_cast<float>(now - std::exchange(_previousTime, now)));
    }
    osg::Transform::traverse(nv);
}

osg::Matrix DOFTransform::computeRotation() const
{
    const osg::Quat heading(_currentHPR[0], osg::Z_AXIS), pitch(_currentHPR[1], osg::X_AXIS),
        roll(_currentHPR[2], osg::Y_AXIS);
    switch (_multOrder)
    {
    case PHR: return osg::Matrix(roll * heading * pitch);
    case HPR: return osg::Matrix(roll * pitch * heading);
    case HRP: return osg::Matrix(pitch * roll * heading);
    case RPH: return osg::Matrix(heading * pitch * roll);
    case RHP: return osg::Matrix(pitch * heading * roll);
    default: return osg::Matrix(heading * roll * pitch);
    }
}

bool DOFTransform::computeLocalToWorldMatrix(osg::Matrix& matrix, osg::NodeVisitor*) const
{
    osg::Matrix joint = computeRotation();
    joint.preMultScale(_currentScale);
    joint.setTrans(_currentTranslate);
    const osg::Matrix own = _Put * joint * _inversePut;
    matrix = _referenceFrame == RELATIVE_RF ? own * matrix : own;
    return true;
}

bool DOFTransform::computeWorldToLocalMatrix(osg::Matrix& matrix, osg::NodeVisitor* nv) const
{
    osg::Matrix own, inverse;
    DOFTransform::computeLocalToWorldMatrix(own, nv);
    if (_currentScale.x() == 0 || _currentScale.y() == 0 || _currentScale.z() == 0 || !inverse.invert(own))
        return false;
    matrix = _referenceFrame == RELATIVE_RF ? matrix * inverse : inverse;
    return true;
}
} // namespace osgSim
