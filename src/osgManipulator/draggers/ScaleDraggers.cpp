#include <osgManipulator/Scale1DDragger>
#include <osgManipulator/Scale2DDragger>

#include "Gesture.h"
#include "Handles.h"

#include <cmath>

namespace osgManipulator
{
namespace
{
osg::ref_ptr<osg::Node> addKnob(Dragger& dragger, const osg::Vec3d& position, double side)
{
    const osg::ref_ptr<osg::Geode> knob = geodeOf({solid(new osg::Box(position, side))});
    dragger.addChild(knob);
    return knob;
}
} // namespace

Scale1DDragger::Scale1DDragger(ScaleMode scaleMode)
    : _projector(new LineProjector({-0.5, 0, 0}, {0.5, 0, 0})), _scaleMode(scaleMode)
{
    setColor(_color);
}

Scale1DDragger::~Scale1DDragger() = default;

void Scale1DDragger::setColor(const osg::Vec4& color) { setMaterialColor(_color = color, *this); }

bool Scale1DDragger::handle(const PointerInfo& pointer, const osgGA::GUIEventAdapter& ea, osgGA::GUIActionAdapter& aa)
{
    if (!pointer.contains(this)) return false;
    Gesture gesture(*this, *_projector, ea, aa);
    if (!gesture.follow(pointer)) return gesture.isPartOfDrag();

    const double left = getLeftHandlePosition(), right = getRightHandlePosition();
    if (gesture.stage == Stage::START)
    {
        _startProjectedPoint = gesture.point;
        const double opposite = pointer.contains(_leftHandleNode.get())    ? right
                                : pointer.contains(_rightHandleNode.get()) ? left
                                                                           : 0;
        _scaleCenter = _scaleMode == SCALE_WITH_OPPOSITE_HANDLE_AS_PIVOT ? opposite : 0;
    }

    const osg::ref_ptr command = new Scale1DCommand;
    if (const double taken = _startProjectedPoint.x(); gesture.stage == Stage::MOVE)
    {
        command->setScale(scaleBetween(taken, gesture.point.x(), _scaleCenter, _minScale));
        command->setScaleCenter(_scaleCenter);
        command->setReferencePoint(std::abs(taken - left) < std::abs(taken - right) ? left : right);
        command->setMinScale(_minScale);
    }
    gesture.send(*command);
    return true;
}

void Scale1DDragger::setupDefaultGeometry()
{
    const osg::Vec3d left = _projector->getLineStart(), right = _projector->getLineEnd();
    addChild(linesOf(GL_LINES, {left, right}));
    _leftHandleNode = addKnob(*this, left, (right - left).length() / 20);
    _rightHandleNode = addKnob(*this, right, (right - left).length() / 20);
}

Scale2DDragger::Scale2DDragger(ScaleMode scaleMode)
    : _projector(new PlaneProjector(osg::Plane(0, 1, 0, 0))), _scaleMode(scaleMode)
{
    setColor(_color);
}

Scale2DDragger::~Scale2DDragger() = default;

void Scale2DDragger::setColor(const osg::Vec4& color) { setMaterialColor(_color = color, *this); }

void Scale2DDragger::chooseCorner(const PointerInfo& pointer)
{
    const std::pair<osg::Node*, osg::Vec2d> corners[] = {{_topLeftHandleNode.get(), _topLeftHandlePosition},
                                                         {_bottomLeftHandleNode.get(), _bottomLeftHandlePosition},
                                                         {_bottomRightHandleNode.get(), _bottomRightHandlePosition},
                                                         {_topRightHandleNode.get(), _topRightHandlePosition}};
    _scaleCenter = {};
    for (int i = 0; i < 4; ++i)
    {
        if (!pointer.contains(corners[i].first)) continue;
        _referencePoint = corners[i].second;
        if (_scaleMode == SCALE_WITH_OPPOSITE_HANDLE_AS_PIVOT) _scaleCenter = corners[(i + 2) % 4].second;
        return;
    }
}

bool Scale2DDragger::handle(const PointerInfo& pointer, const osgGA::GUIEventAdapter& ea, osgGA::GUIActionAdapter& aa)
{
    if (!pointer.contains(this)) return false;
    Gesture gesture(*this, *_projector, ea, aa);
    if (!gesture.follow(pointer)) return gesture.isPartOfDrag();

    if (gesture.stage == Stage::START)
    {
        _startProjectedPoint = gesture.point;
        chooseCorner(pointer);
    }
    const osg::ref_ptr command = new Scale2DCommand;
    command->setReferencePoint(_referencePoint);
    if (gesture.stage == Stage::MOVE)
    {
        command->setScale({scaleBetween(_startProjectedPoint.x(), gesture.point.x(), _scaleCenter.x(), _minScale.x()),
                           scaleBetween(_startProjectedPoint.z(), gesture.point.z(), _scaleCenter.y(), _minScale.y())});
        command->setScaleCenter(_scaleCenter);
        command->setMinScale(_minScale);
    }
    gesture.send(*command);
    return true;
}

void Scale2DDragger::setupDefaultGeometry()
{
    const std::vector<osg::Vec3> corners = {inXZ(_topLeftHandlePosition), inXZ(_bottomLeftHandlePosition),
                                            inXZ(_bottomRightHandlePosition), inXZ(_topRightHandlePosition)};
    addChild(linesOf(GL_LINE_LOOP, corners));
    auto corner = corners.begin();
    for (auto* handle : {&_topLeftHandleNode, &_bottomLeftHandleNode, &_bottomRightHandleNode, &_topRightHandleNode})
        *handle = addKnob(*this, *corner++, 0.05);
}
} // namespace osgManipulator
