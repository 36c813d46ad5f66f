// The draggers that have a red, a green and a blue part for the three axes.
#include <osgManipulator/ScaleAxisDragger>
#include <osgManipulator/TrackballDragger>
#include <osgManipulator/TranslateAxisDragger>

#include "Handles.h"

#include <osg/AutoTransform>
#include <osgManipulator/AntiSquish>

namespace osgManipulator
{
namespace
{
constexpr float headRadiusShare = 0.25f;

/// A dragger is mostly scaled to fit its object, which would otherwise change how its handles are lit.
osg::ref_ptr<osg::Geode> normalized(osg::ref_ptr<osg::Geode> handle)
{
    handle->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
    return handle;
}

/// Gives the group below the dragger in which a unit is 50 pixels.
osg::Group* addScreenSizedFrame(Dragger& dragger)
{
    auto* frame = new osg::MatrixTransform(osg::Matrix::scale(50, 50, 50));
    auto* pixels = new osg::AutoTransform;
    pixels->setAutoScaleToScreen(true);
    pixels->addChild(frame);
    auto* even = new AntiSquish;
    even->addChild(pixels);
    dragger.addChild(even);
    return frame;
}

Translate1DDragger* alongZ() { return new Translate1DDragger({0, 0, 0}, {0, 0, 1}); }
} // namespace

TranslateAxisDragger::TranslateAxisDragger()
    : _xDragger(adopt(*this, alongZ())), _yDragger(adopt(*this, alongZ())), _zDragger(adopt(*this, alongZ()))
{}

TranslateAxisDragger::~TranslateAxisDragger() = default;

void TranslateAxisDragger::setupDefaultGeometry()
{
    _lineWidth = new osg::LineWidth(_axisLineWidth);
    _lineGeode = linesOf(GL_LINES, {{}, osg::Z_AXIS}, _lineWidth.get());
    _cone = new osg::Cone(osg::Z_AXIS, _coneHeight * headRadiusShare, _coneHeight);
    _cylinder = new osg::Cylinder(osg::Z_AXIS / 2, _pickCylinderRadius, 1);
    arrangeOnAxes({_xDragger, _yDragger, _zDragger}, osg::Z_AXIS,
                  {_lineGeode, normalized(geodeOf({solid(_cone.get()), onlyForPicking(solid(_cylinder.get()))}))});
}

void TranslateAxisDragger::setAxisLineWidth(float pixels)
{
    _axisLineWidth = pixels;
    if (_lineWidth) _lineWidth->setWidth(pixels);
}

void TranslateAxisDragger::setPickCylinderRadius(float radius)
{
    _pickCylinderRadius = radius;
    if (!_cylinder) return;
    _cylinder->setRadius(radius);
    reshape(*_xDragger, _cylinder.get());
}

void TranslateAxisDragger::setConeHeight(float height)
{
    _coneHeight = height;
    if (!_cone) return;
    _cone->set(_cone->getCenter(), height * headRadiusShare, height);
    reshape(*_xDragger, _cone.get());
}

ScaleAxisDragger::ScaleAxisDragger()
    : _xDragger(adopt(*this, new Scale1DDragger)), _yDragger(adopt(*this, new Scale1DDragger)),
      _zDragger(adopt(*this, new Scale1DDragger))
{}

ScaleAxisDragger::~ScaleAxisDragger() = default;

void ScaleAxisDragger::setupDefaultGeometry()
{
    _lineWidth = new osg::LineWidth(_axisLineWidth);
    _lineGeode = linesOf(GL_LINES, {{}, osg::X_AXIS}, _lineWidth.get());
    _box = new osg::Box(osg::X_AXIS, _boxSize);
    arrangeOnAxes({_xDragger, _yDragger, _zDragger}, osg::X_AXIS,
                  {_lineGeode, normalized(geodeOf({solid(_box.get())}))});
}

void ScaleAxisDragger::setAxisLineWidth(float pixels)
{
    _axisLineWidth = pixels;
    if (_lineWidth) _lineWidth->setWidth(pixels);
}

void ScaleAxisDragger::setBoxSize(float side)
{
    _boxSize = side;
    if (!_box) return;
    _box->setHalfLengths(osg::Vec3(side, side, side) / 2);
    reshape(*_xDragger, _box.get());
}

TrackballDragger::TrackballDragger(bool useAutoTransform)
{
    osg::Group* holder = useAutoTransform ? addScreenSizedFrame(*this) : this;
    for (auto* ring : {&_xDragger, &_yDragger, &_zDragger}) *ring = adopt(*this, new RotateCylinderDragger, holder);
    _xyzDragger = adopt(*this, new RotateSphereDragger, holder);
}

TrackballDragger::~TrackballDragger() = default;

void TrackballDragger::setupDefaultGeometry()
{
    std::vector<osg::Vec3> circle(100);
    for (std::size_t i = 0; i < circle.size(); ++i) circle[i] = onCircle(double(i) / circle.size());

    _cylinder = new osg::Cylinder({}, 1, _pickCylinderHeight);
    _lineWidth = new osg::LineWidth(_axisLineWidth);
    _geode = normalized(geodeOf({onlyForPicking(tube(_cylinder.get())), meshOf(GL_LINE_LOOP, circle, circle)}));
    _geode->getStateSet()->setAttribute(_lineWidth);
    arrangeOnAxes({_xDragger, _yDragger, _zDragger}, osg::Z_AXIS, {_geode});
    _xyzDragger->addChild(geodeOf({onlyForPicking(solid(new osg::Sphere))}));
}

void TrackballDragger::setAxisLineWidth(float pixels)
{
    _axisLineWidth = pixels;
    if (_lineWidth) _lineWidth->setWidth(pixels);
}

void TrackballDragger::setPickCylinderHeight(float width)
{
    _pickCylinderHeight = width;
    if (!_cylinder) return;
    _cylinder->setHeight(width);
    reshape(*_xDragger, _cylinder.get());
}
} // namespace osgManipulator
