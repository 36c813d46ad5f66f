#include <osgManipulator/TabBoxTrackballDragger>
#include <osgManipulator/TabPlaneTrackballDragger>

#include "Handles.h"
#include "osgManipulator/motion/Placement.h"

#include <osg/AutoTransform>
#include <osg/CullFace>
#include <osgManipulator/AntiSquish>

#include <algorithm>

namespace osgManipulator
{
namespace
{
/// Puts a square of a fixed size on the screen just inside the plane's outline.
struct Tabs
{
    osg::ref_ptr<osg::Node> square;
    float side;

    osg::Node& add(Dragger& dragger, const osg::Vec2d& position) const
    {
        const osg::Vec3d point = inXZ(position);
        auto* pixels = new osg::AutoTransform;
        pixels->setAutoScaleToScreen(true);
        pixels->setPosition(point);
        pixels->setPivotPoint(point * side);
        pixels->addChild(square);
        auto* even = new AntiSquish(point);
        even->addChild(pixels);
        dragger.addChild(even);
        return *even;
    }
};
} // namespace

TabPlaneDragger::TabPlaneDragger(float handleScaleFactor)
    : _cornerScaleDragger(adopt(*this, new Scale2DDragger(Scale2DDragger::SCALE_WITH_OPPOSITE_HANDLE_AS_PIVOT))),
      _horzEdgeScaleDragger(adopt(*this, new Scale1DDragger(Scale1DDragger::SCALE_WITH_OPPOSITE_HANDLE_AS_PIVOT))),
      _vertEdgeScaleDragger(adopt(*this, new Scale1DDragger(Scale1DDragger::SCALE_WITH_OPPOSITE_HANDLE_AS_PIVOT))),
      _translateDragger(adopt(*this, new TranslatePlaneDragger)), _handleScaleFactor(handleScaleFactor)
{}

TabPlaneDragger::~TabPlaneDragger() = default;

void TabPlaneDragger::setPlaneColor(const osg::Vec4& color) { _translateDragger->setColor(color); }

bool TabPlaneDragger::handle(const PointerInfo& pointer, const osgGA::GUIEventAdapter& ea, osgGA::GUIActionAdapter& aa)
{
    if (!pointer.contains(this)) return false;

    const auto tabTakes = [&](const PointerInfo& hit) {
        return _cornerScaleDragger->handle(hit, ea, aa) || _horzEdgeScaleDragger->handle(hit, ea, aa) ||
               _vertEdgeScaleDragger->handle(hit, ea, aa);
    };
    if (tabTakes(pointer)) return true;
    // The tabs lie in the plane, so it is chance which of them the ray meets first.
    for (PointerInfo behind = pointer; !behind.completed(); behind.next())
        if (tabTakes(behind)) return true;
    return _translateDragger->handle(pointer, ea, aa);
}

void TabPlaneDragger::setupDefaultGeometry() { setupDefaultGeometry(true); }

void TabPlaneDragger::setupDefaultGeometry(bool twoSidedHandle)
{
    const Tabs tabs{squareOf(_handleScaleFactor), _handleScaleFactor};
    tabs.square->setName("Dragger Handle");
    if (!twoSidedHandle)
        tabs.square->getStateSet()->setAttributeAndModes(new osg::CullFace(osg::CullFace::FRONT),
                                                         osg::StateAttribute::ON | osg::StateAttribute::OVERRIDE);

    Scale2DDragger& corners = *_cornerScaleDragger;
    corners.setTopLeftHandleNode(tabs.add(corners, corners.getTopLeftHandlePosition()));
    corners.setBottomLeftHandleNode(tabs.add(corners, corners.getBottomLeftHandlePosition()));
    corners.setBottomRightHandleNode(tabs.add(corners, corners.getBottomRightHandlePosition()));
    corners.setTopRightHandleNode(tabs.add(corners, corners.getTopRightHandlePosition()));
    for (Scale1DDragger* sides : {_horzEdgeScaleDragger.get(), _vertEdgeScaleDragger.get()})
    {
        sides->setLeftHandleNode(tabs.add(*sides, {sides->getLeftHandlePosition(), 0}));
        sides->setRightHandleNode(tabs.add(*sides, {sides->getRightHandlePosition(), 0}));
    }
    _vertEdgeScaleDragger->setMatrix(turning(osg::Z_AXIS, osg::X_AXIS));
    _translateDragger->setupDefaultGeometry();
}

TabBoxDragger::TabBoxDragger()
{
    for (const osg::Vec3& outwards : {osg::Y_AXIS, -osg::Y_AXIS, -osg::Z_AXIS, osg::Z_AXIS, -osg::X_AXIS, osg::X_AXIS})
    {
        // A half turn has no one shortest way.
        osg::Matrix face = outwards.y() < 0 ? osg::Matrix::scale(-1, -1, 1) : turning(osg::Y_AXIS, outwards);
        face.setTrans(outwards / 2);
        _planeDraggers.emplace_back(adopt(*this, new TabPlaneDragger))->setMatrix(face);
    }
}

TabBoxDragger::~TabBoxDragger() = default;

void TabBoxDragger::setupDefaultGeometry()
{
    for (const osg::ref_ptr<TabPlaneDragger>& face : _planeDraggers) face->setupDefaultGeometry(false);
}

void TabBoxDragger::setPlaneColor(const osg::Vec4& color)
{
    for (const osg::ref_ptr<TabPlaneDragger>& face : _planeDraggers) face->setPlaneColor(color);
}

TabPlaneTrackballDragger::TabPlaneTrackballDragger()
    : _trackballDragger(adopt(*this, new TrackballDragger(true))), _tabPlaneDragger(adopt(*this, new TabPlaneDragger))
{}

TabPlaneTrackballDragger::~TabPlaneTrackballDragger() = default;

void TabPlaneTrackballDragger::setupDefaultGeometry()
{
    for (const osg::ref_ptr<Dragger>& part : _draggerList) part->setupDefaultGeometry();
}

void TabPlaneTrackballDragger::setPlaneColor(const osg::Vec4& color) { _tabPlaneDragger->setPlaneColor(color); }

TabBoxTrackballDragger::TabBoxTrackballDragger()
    : _trackballDragger(adopt(*this, new TrackballDragger(true))), _tabBoxDragger(adopt(*this, new TabBoxDragger))
{}

TabBoxTrackballDragger::~TabBoxTrackballDragger() = default;

void TabBoxTrackballDragger::setupDefaultGeometry()
{
    for (const osg::ref_ptr<Dragger>& part : _draggerList) part->setupDefaultGeometry();
}
} // namespace osgManipulator
