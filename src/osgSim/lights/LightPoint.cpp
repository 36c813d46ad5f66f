#include <osgSim/LightPoint>

#include <osgSim/LightPointSystem>

namespace osgSim
{
LightPoint::LightPoint() : LightPoint({0, 0, 0}, {1, 1, 1, 1}) {}

LightPoint::LightPoint(const osg::Vec3& position, const osg::Vec4& color) : LightPoint(true, position, color) {}

LightPoint::LightPoint(bool on, const osg::Vec3& position, const osg::Vec4& color, float intensity, float radius,
                       Sector* sector, BlinkSequence* blinkSequence, BlendingMode blendingMode)
    : _on(on), _position(position), _color(color), _intensity(intensity), _radius(radius), _sector(sector),
      _blinkSequence(blinkSequence), _blendingMode(blendingMode)
{}

LightPointSystem::LightPointSystem(const LightPointSystem& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _intensity(other._intensity), _animationState(other._animationState)
{}

LightPointSystem::~LightPointSystem() = default;
} // namespace osgSim
