#include <osgParticle/ParticleEffect>

#include <osg/Geode>
#include <osgParticle/ParticleSystemUpdater>

namespace osgParticle
{
ParticleEffect::ParticleEffect(const ParticleEffect& other, const osg::CopyOp& copyop)
    : osg::Group(other, copyop), _automaticSetup(other._automaticSetup),
      _useLocalParticleSystem(other._useLocalParticleSystem),
      _particleSystem(other._useLocalParticleSystem ? nullptr : other._particleSystem),
      _textureFileName(other._textureFileName), _defaultParticleTemplate(other._defaultParticleTemplate),
      _position(other._position), _scale(other._scale), _intensity(other._intensity), _startTime(other._startTime),
      _emitterDuration(other._emitterDuration), _wind(other._wind)
{}

template<class T> void ParticleEffect::change(T& setting, const T& value)
{
    if (std::exchange(setting, value) != value && _automaticSetup) setUpEmitterAndProgram();
}

void ParticleEffect::setTextureFileName(const std::string& name) { change(_textureFileName, name); }

void ParticleEffect::setPosition(const osg::Vec3& position) { change(_position, position); }

void ParticleEffect::setScale(float scale) { change(_scale, scale); }

void ParticleEffect::setIntensity(float intensity) { change(_intensity, intensity); }

void ParticleEffect::setStartTime(double time) { change(_startTime, time); }

void ParticleEffect::setEmitterDuration(double duration) { change(_emitterDuration, duration); }

void ParticleEffect::setWind(const osg::Vec3& wind) { change(_wind, wind); }

void ParticleEffect::setDefaultParticleTemplate(const Particle& model)
{
    _defaultParticleTemplate = model;
    if (_automaticSetup) setUpEmitterAndProgram();
}

void ParticleEffect::setParticleDuration(double duration)
{
    _defaultParticleTemplate.setLifeTime(duration);
    if (_automaticSetup) setUpEmitterAndProgram();
}

void ParticleEffect::setUseLocalParticleSystem(bool local)
{
    if (std::exchange(_useLocalParticleSystem, local) != local && _automaticSetup) buildEffect();
}

void ParticleEffect::setParticleSystem(ParticleSystem* system)
{
    if (_particleSystem == system) return;
    _particleSystem = system;
    if (_automaticSetup) buildEffect();
}

void ParticleEffect::setDefaults()
{
    _scale = _intensity = 1;
    _startTime = 0;
    _emitterDuration = 1;
    _wind = {};
}

void ParticleEffect::buildEffect()
{
    setUpEmitterAndProgram();
    const osg::ref_ptr<osg::Node> emitter = getEmitter(), program = getProgram();
    if (!emitter || !program || !_particleSystem) return;

    const osg::ref_ptr<ParticleSystemUpdater> updater = new ParticleSystemUpdater;
    updater->addParticleSystem(_particleSystem.get());
    removeChildren(0, getNumChildren());
    addChild(emitter);
    addChild(program);
    addChild(updater);
    if (!_useLocalParticleSystem) return;

    _particleSystem->setParticleScaleReferenceFrame(ParticleSystem::LOCAL_COORDINATES);
    const osg::ref_ptr<osg::Geode> geode = new osg::Geode;
    geode->addDrawable(_particleSystem.get());
    addChild(geode);
}
} // namespace osgParticle
