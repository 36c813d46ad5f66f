#include <osgManipulator/TranslatePlaneDragger>

#include "Gesture.h"
#include "Handles.h"

#include <osg/PolygonMode>

namespace osgManipulator
{
Translate1DDragger::Translate1DDragger() : Translate1DDragger({0, 0, 0}, {1, 0, 0}) {}

Translate1DDragger::Translate1DDragger(const osg::Vec3d& start, const osg::Vec3d& end)
    : _projector(new LineProjector(start, end))
{
    setColor(_color);
}

Translate1DDragger::~Translate1DDragger() = default;

void Translate1DDragger::setColor(const osg::Vec4& color) { setMaterialColor(_color = color, *this); }

bool Translate1DDragger::handle(const PointerInfo& pointer, const osgGA::GUIEventAdapter& ea,
                                osgGA::GUIActionAdapter& aa)
{
    if (_checkForNodeInNodePath && !pointer.contains(this)) return false;
    Gesture gesture(*this, *_projector, ea, aa);
    if (!gesture.follow(pointer)) return gesture.isPartOfDrag();

    const osg::ref_ptr command = new TranslateInLineCommand(_projector->getLineStart(), _projector->getLineEnd());
    if (gesture.stage == Stage::START) _startProjectedPoint = gesture.point;
    if (gesture.stage == Stage::MOVE) command->setTranslation(gesture.point - _startProjectedPoint);
    gesture.send(*command);
    return true;
}

void Translate1DDragger::setupDefaultGeometry()
{
    addDoubleArrow(*this, _projector->getLineStart(), _projector->getLineEnd());
}

Translate2DDragger::Translate2DDragger() : Translate2DDragger(osg::Plane(0, 1, 0, 0)) {}

Translate2DDragger::Translate2DDragger(const osg::Plane& plane)
    : _projector(new PlaneProjector(plane)), _polygonOffset(new osg::PolygonOffset(-1, -1))
{
    setColor(_color);
}

Translate2DDragger::~Translate2DDragger() = default;

void Translate2DDragger::setColor(const osg::Vec4& color) { setMaterialColor(_color = color, *this); }

bool Translate2DDragger::handle(const PointerInfo& pointer, const osgGA::GUIEventAdapter& ea,
                                osgGA::GUIActionAdapter& aa)
{
    if (!pointer.contains(this)) return false;
    Gesture gesture(*this, *_projector, ea, aa);
    if (!gesture.follow(pointer)) return gesture.isPartOfDrag();

    const osg::ref_ptr command = new TranslateInPlaneCommand(_projector->getPlane());
    if (gesture.stage == Stage::START)
    {
        _startProjectedPoint = gesture.point;
        getOrCreateStateSet()->setAttributeAndModes(_polygonOffset);
    }
    if (gesture.stage == Stage::MOVE) command->setTranslation(gesture.point - _startProjectedPoint);
    if (gesture.stage == Stage::FINISH) getOrCreateStateSet()->removeAttribute(_polygonOffset);
    command->setReferencePoint(_startProjectedPoint);
    gesture.send(*command);
    return true;
}

void Translate2DDragger::setupDefaultGeometry()
{
    const osg::ref_ptr upright = new osg::Group;
    addDoubleArrow(*upright, {0, 0, -0.5}, {0, 0, 0.5});
    const osg::ref_ptr level = new osg::MatrixTransform(turning(osg::X_AXIS, osg::Z_AXIS));
    for (unsigned int i = 0; i < upright->getNumChildren(); ++i) level->addChild(upright->getChild(i));

    const osg::ref_ptr cross = new osg::MatrixTransform(turning(osg::Y_AXIS, _projector->getPlane().getNormal()));
    cross->addChild(level);
    cross->addChild(upright);
    addChild(cross);
}

TranslatePlaneDragger::TranslatePlaneDragger()
    : _translate2DDragger(adopt(*this, new Translate2DDragger)),
      _translate1DDragger(adopt(*this, new Translate1DDragger({0, 0, 0}, {0, 1, 0})))
{
    setColor({0.7f, 0.7f, 0.7f, 1});
    // It has no handles, and serves the other's.
    _translate1DDragger->setCheckForNodeInNodePath(false);
}

TranslatePlaneDragger::~TranslatePlaneDragger() = default;

void TranslatePlaneDragger::setColor(const osg::Vec4& color) { _translate2DDragger->setColor(color); }

bool TranslatePlaneDragger::handle(const PointerInfo& pointer, const osgGA::GUIEventAdapter& ea,
                                   osgGA::GUIActionAdapter& aa)
{
    if (!pointer.contains(this)) return false;
    if (stageOf(ea) == Stage::START && (ea.getButtonMask() & ea.MIDDLE_MOUSE_BUTTON)) _usingTranslate1DDragger = true;
    Dragger& part = _usingTranslate1DDragger ? static_cast<Dragger&>(*_translate1DDragger) : *_translate2DDragger;
    if (stageOf(ea) == Stage::FINISH) _usingTranslate1DDragger = false;
    return part.handle(pointer, ea, aa);
}

void TranslatePlaneDragger::setupDefaultGeometry()
{
    // It is drawn as an outline, but can be taken anywhere inside.
    const osg::ref_ptr<osg::Geode> square = squareOf(1);
    square->getStateSet()->setAttribute(new osg::PolygonMode(osg::PolygonMode::FRONT_AND_BACK, osg::PolygonMode::LINE),
                                        osg::StateAttribute::OVERRIDE);
    _translate2DDragger->addChild(square);
}
} // namespace osgManipulator
