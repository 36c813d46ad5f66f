#include <osg/LightSource>

namespace osg
{

LightSource::LightSource() : _light(new Light)
{
    getOrCreateStateSet();
    setCullingActive(false);
}

LightSource::LightSource(const LightSource& other, const CopyOp& copyop)
    : Group(other, copyop), _value(other._value), _referenceFrame(other._referenceFrame),
      _light(dynamic_cast<Light*>(copyop(other.getLight())))
{}

LightSource::~LightSource() = default;

void LightSource::setLight(Light* light)
{
    _light = light;
    setLocalStateSetModes(_value);
    dirtyBound();
}

void LightSource::setStateSetModes(StateSet& stateset, StateAttribute::GLModeValue value) const
{
    if (_light) stateset.setAssociatedModes(getLight(), value);
}

void LightSource::setLocalStateSetModes(StateAttribute::GLModeValue value)
{
    StateSet& own = *getOrCreateStateSet();
    own.clear();
    setStateSetModes(own, value);
}

BoundingSphere LightSource::computeBound() const
{
    BoundingSphere sphere = Group::computeBound();
    const Vec4 position = _light && _referenceFrame == RELATIVE_RF ? _light->getPosition() : Vec4();
    if (position.w() != 0) sphere.expandBy(Vec3(position.x(), position.y(), position.z()) / position.w());
    return sphere;
}

} // namespace osg
