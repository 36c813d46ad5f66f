#include <osgParticle/RadialShooter>

namespace osgParticle
{
RadialShooter::RadialShooter(const RadialShooter& other, const osg::CopyOp& copyop)
    : Shooter(other, copyop), _theta(other._theta), _phi(other._phi), _speed(other._speed), _spin(other._spin)
{}

void RadialShooter::shoot(Particle* particle) const
{
    const float tilt = _theta.get_random();
    const float bearing = _phi.get_random();
    const osg::Vec2 sideways = osg::Vec2(std::cos(bearing), std::sin(bearing)) * std::sin(tilt);
    particle->setVelocity(osg::Vec3(sideways, std::cos(tilt)) * _speed.get_random());
    particle->setAngularVelocity(_spin.get_random());
}
} // namespace osgParticle
