// The parts of StandardManipulator that keep a camera upright.
#include <osgGA/StandardManipulator>

#include "Pose.h"

#include <algorithm>
#include <cmath>

namespace osgGA
{

void StandardManipulator::rotateYawPitch(osg::Quat& rotation, const double yaw, const double pitch,
                                         const osg::Vec3d& localUp)
{
    if (localUp.length2() == 0)
    {
        rotation = osg::Quat(-yaw, cameraUp) * osg::Quat(pitch, cameraRight) * rotation;
        return;
    }
    fixVerticalAxis(rotation, localUp, true);

    // Just short of the poles, where the heading would be lost.
    constexpr double steepest = osg::PI_2 - 1e-4;
    const double climb = std::atan2((rotation * cameraForward) * localUp, (rotation * cameraUp) * localUp);
    const double allowed = std::clamp(climb + pitch, -steepest, steepest) - climb;
    rotation = osg::Quat(allowed, cameraRight) * rotation * osg::Quat(-yaw, localUp);
}

void StandardManipulator::fixVerticalAxis(const osg::Vec3d& forward, const osg::Vec3d& up, osg::Vec3d& newUp,
                                          const osg::Vec3d& localUp, bool disallowFlipOver)
{
    const osg::Vec3d right = forward ^ localUp;
    osg::Vec3d level = right ^ forward;
    // Looking straight up or down, every roll is level.
    if (level.normalize() <= 1e-9 * forward.length2())
        level = up;
    else if (!disallowFlipOver && level * up < 0)
        level = -level;
    newUp = level;
}

void StandardManipulator::fixVerticalAxis(osg::Quat& rotation, const osg::Vec3d& localUp, bool disallowFlipOver)
{
    const osg::Vec3d forward = rotation * cameraForward, up = rotation * cameraUp;
    osg::Vec3d level;
    fixVerticalAxis(forward, up, level, localUp, disallowFlipOver);
    rotation = rotation * osg::Quat(std::atan2((up ^ level) * forward, up * level), forward);
}

void StandardManipulator::fixVerticalAxis(osg::Vec3d& eye, osg::Quat& rotation, bool disallowFlipOver)
{
    fixVerticalAxis(rotation, getUpVector(getCoordinateFrame(eye)), disallowFlipOver);
}

} // namespace osgGA
