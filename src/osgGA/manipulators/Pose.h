#pragma once

#include <osgGA/CameraManipulator>

// A camera's pose as a position and a rotation.
namespace osgGA
{

inline const osg::Vec3d cameraRight(1, 0, 0), cameraUp(0, 1, 0), cameraForward(0, 0, -1);

inline osg::Matrixd cameraToWorld(const osg::Vec3d& eye, const osg::Quat& rotation)
{
    osg::Matrixd toWorld(rotation);
    toWorld.setTrans(eye);
    return toWorld;
}

inline osg::Matrixd worldToCamera(const osg::Vec3d& eye, const osg::Quat& rotation)
{
    osg::Matrixd toEye(rotation.inverse());
    toEye.preMultTranslate(-eye);
    return toEye;
}

/// With no direction to look in, or none to call up, the nearest thing to the old rotation will do.
inline osg::Quat rotationThatLooks(const osg::Vec3d& forward, const osg::Vec3d& up, const osg::Quat& old)
{
    if ((forward ^ up).length2() > 0) return osg::Matrixd::lookAt(osg::Vec3d(), forward, up).getRotate().inverse();
    osg::Quat turn;
    if (forward.length2() > 0) turn.makeRotate(old * cameraForward, forward);
    return old * turn;
}

inline osg::Vec3d localUpAt(const CameraManipulator& manipulator, const osg::Vec3d& position)
{
    return manipulator.getUpVector(manipulator.getCoordinateFrame(position));
}

} // namespace osgGA
