#include <osgManipulator/RotateCylinderDragger>
#include <osgManipulator/RotateSphereDragger>

#include "Gesture.h"
#include "Handles.h"

namespace osgManipulator
{
namespace
{
/// A rotating dragger's memory. A turn may go round any number of times, so it is summed from the steps of the drag.
struct Turn
{
    osg::Matrix &startLocalToWorld, &startWorldToLocal;
    osg::Quat& sum;
    osg::Vec3d& lastInWorld;

    /// `step(from, to)` gives the turn between two projected points.
    template<class Simple, class Round, class Step>
    bool advance(Gesture<Simple>& gesture, Round& projector, const PointerInfo& pointer, Step step)
    {
        if (gesture.stage == Stage::START)
        {
            startLocalToWorld = projector.getLocalToWorld();
            startWorldToLocal = projector.getWorldToLocal();
            sum = {};
            projector.setFront(projector.isPointInFront(pointer, startLocalToWorld));
        }
        if (gesture.stage == Stage::MOVE) projector.setLocalToWorld(osg::Matrix(sum) * startLocalToWorld);
        if (!gesture.follow(pointer)) return gesture.isPartOfDrag();

        const osg::ref_ptr command = new Rotate3DCommand;
        if (gesture.stage == Stage::MOVE)
        {
            sum = step(lastInWorld * projector.getWorldToLocal(), gesture.point) * sum;
            command->setRotation(sum);
        }
        lastInWorld = gesture.point * projector.getLocalToWorld();
        gesture.send(*command, startLocalToWorld, startWorldToLocal);
        return true;
    }
};

/// One flat side of a ring.
osg::ref_ptr<osg::Drawable> washer(float outer, float inner, float z)
{
    constexpr int segments = 100;
    std::vector<osg::Vec3> strip;
    for (int i = 0; i <= segments; ++i)
        for (const float radius : {outer, inner})
            strip.push_back(onCircle(double(i) / segments) * radius + osg::Z_AXIS * z);
    return meshOf(GL_TRIANGLE_STRIP, strip, std::vector(strip.size(), -osg::Z_AXIS));
}
} // namespace

RotateCylinderDragger::RotateCylinderDragger() : _projector(new CylinderPlaneProjector) { setColor(_color); }

RotateCylinderDragger::~RotateCylinderDragger() = default;

void RotateCylinderDragger::setColor(const osg::Vec4& color) { setMaterialColor(_color = color, *this); }

bool RotateCylinderDragger::handle(const PointerInfo& pointer, const osgGA::GUIEventAdapter& ea,
                                   osgGA::GUIActionAdapter& aa)
{
    if (!pointer.contains(this)) return false;
    Gesture gesture(*this, *_projector, ea, aa);
    const auto step = [&](const osg::Vec3d& from, const osg::Vec3d& to) { return _projector->getRotation(from, to); };
    return Turn{_startLocalToWorld, _startWorldToLocal, _prevRotation, _prevWorldProjPt}.advance(gesture, *_projector,
                                                                                                 pointer, step);
}

void RotateCylinderDragger::setupDefaultGeometry()
{
    constexpr float outer = 1, inner = 0.9f, thickness = 0.1f;
    const osg::ref_ptr bore = new osg::Cylinder({}, inner, thickness);
    _projector->setCylinder(bore.get());
    addChild(geodeOf({tube(new osg::Cylinder({}, outer, thickness)), tube(bore.get()),
                      washer(outer, inner, thickness / 2), washer(outer, inner, -thickness / 2)}));
}

RotateSphereDragger::RotateSphereDragger() : _projector(new SpherePlaneProjector) { setColor(_color); }

RotateSphereDragger::~RotateSphereDragger() = default;

void RotateSphereDragger::setColor(const osg::Vec4& color) { setMaterialColor(_color = color, *this); }

bool RotateSphereDragger::handle(const PointerInfo& pointer, const osgGA::GUIEventAdapter& ea,
                                 osgGA::GUIActionAdapter& aa)
{
    if (!pointer.contains(this)) return false;
    Gesture gesture(*this, *_projector, ea, aa);
    const auto step = [&](const osg::Vec3d& from, const osg::Vec3d& to) {
        return _projector->getRotation(from, _prevPtOnSphere, to, _projector->isProjectionOnSphere(), 1);
    };
    Turn turn{_startLocalToWorld, _startWorldToLocal, _prevRotation, _prevWorldProjPt};
    const bool isHandled = turn.advance(gesture, *_projector, pointer, step);
    _prevPtOnSphere = _projector->isProjectionOnSphere();
    return isHandled;
}

void RotateSphereDragger::setupDefaultGeometry() { addChild(geodeOf({solid(new osg::Sphere)})); }
} // namespace osgManipulator
