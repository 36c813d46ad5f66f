#include "Recipe.h"

#include <osgParticle/ConnectedParticleSystem>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/SectorPlacer>

namespace osgParticle
{
namespace
{
rangef times(const rangef& ends, float factor) { return {ends.minimum * factor, ends.maximum * factor}; }

template<class Part> Part* firstChildOf(osg::Group& group)
{
    for (unsigned i = 0; i < group.getNumChildren(); ++i)
        if (auto* part = dynamic_cast<Part*>(group.getChild(i))) return part;
    return nullptr;
}

osg::ref_ptr<ModularEmitter> makeDiscEmitter(bool isRibbon)
{
    osg::ref_ptr<ModularEmitter> emitter = new ModularEmitter;
    emitter->setPlacer(new SectorPlacer);
    if (!isRibbon) return emitter;
    const osg::ref_ptr<ConstantRateCounter> oneEachFrame = new ConstantRateCounter;
    oneEachFrame->setMinimumNumberOfParticlesToCreate(1);
    emitter->setCounter(oneEachFrame.get());
    return emitter;
}
} // namespace

void FluidEffect::takeDefaults(const Recipe& recipe)
{
    ParticleEffect::setDefaults();
    _textureFileName = recipe.texture;
    _emitterDuration = recipe.emitterDuration;
    _defaultParticleTemplate.setLifeTime(recipe.lifeTime + recipe.lifeTimePerScale);
    _defaultParticleTemplate.setSizeRange(recipe.size);
    _defaultParticleTemplate.setAlphaRange(recipe.alpha);
    _defaultParticleTemplate.setColorRange(recipe.color);
}

void FluidEffect::start(const Recipe& recipe, const osg::Vec3& position, float scale, float intensity)
{
    takeDefaults(recipe);
    _position = position;
    _scale = scale;
    _intensity = intensity;
    _defaultParticleTemplate.setLifeTime(recipe.lifeTime + recipe.lifeTimePerScale * scale);
    if (_automaticSetup) buildEffect();
}

void FluidEffect::setUpSystem(const Recipe& recipe)
{
    if (!_particleSystem) _particleSystem = recipe.isRibbon ? new ConnectedParticleSystem : new ParticleSystem;
    if (_texturedSystem != _particleSystem.get() || _textureInUse != _textureFileName)
        _particleSystem->setDefaultAttributes(_textureFileName, false, false);
    _texturedSystem = _particleSystem.get();
    _textureInUse = _textureFileName;

    const float radius = recipe.radius * _scale;
    Particle& model = _particleSystem->getDefaultParticleTemplate();
    model.setLifeTime(_defaultParticleTemplate.getLifeTime());
    model.setSizeRange(times(_defaultParticleTemplate.getSizeRange(), radius));
    model.setAlphaRange(_defaultParticleTemplate.getAlphaRange());
    model.setColorRange(_defaultParticleTemplate.getColorRange());
    model.setRadius(radius);
    model.setMass(recipe.density * osg::PIf * radius * radius * radius * 4 / 3);
}

void FluidEffect::setUpEmitter(const Recipe& recipe)
{
    if (!_emitter)
    {
        _emitter = makeDiscEmitter(recipe.isRibbon);
        _emitter->setNumParticlesToCreateMovementCompensationRatio(recipe.compensation);
    }
    _emitter->setParticleSystem(_particleSystem.get());
    _emitter->setReferenceFrame(_useLocalParticleSystem ? Emitter::ABSOLUTE_RF : Emitter::RELATIVE_RF);
    _emitter->setStartTime(_startTime);
    _emitter->setLifeTime(_emitterDuration);
    _emitter->setEndless(false);

    // An application may have put in parts of other classes, which are left alone.
    if (auto* counter = dynamic_cast<RandomRateCounter*>(_emitter->getCounter()))
        counter->setRateRange(times(recipe.rate, _intensity));
    if (auto* placer = dynamic_cast<SectorPlacer*>(_emitter->getPlacer()))
    {
        placer->setCenter(_position);
        placer->setRadiusRange(0, recipe.discRadius * _scale);
    }
    if (auto* shooter = dynamic_cast<RadialShooter*>(_emitter->getShooter()))
    {
        shooter->setThetaRange(0, recipe.cone);
        shooter->setInitialSpeedRange(times(recipe.speed, _scale));
    }
}

void FluidEffect::setUp(const Recipe& recipe)
{
    setUpSystem(recipe);
    setUpEmitter(recipe);
    if (!_program) _program = new FluidProgram;
    _program->setParticleSystem(_particleSystem.get());
    _program->setWind(_wind);
}

void FluidEffect::adoptChildren()
{
    _automaticSetup = true;
    _emitter = firstChildOf<ModularEmitter>(*this);
    _program = firstChildOf<FluidProgram>(*this);
    if (!_emitter || !_program || !_emitter->getParticleSystem()) return buildEffect();

    _particleSystem = _emitter->getParticleSystem();
    // OpenSceneGraph 3.6.5 writes a system without its StateSet.
    if (!_particleSystem->getStateSet()) _particleSystem->setDefaultAttributes(_textureFileName, false, false);
    _texturedSystem = _particleSystem.get();
    _textureInUse = _textureFileName;
}
} // namespace osgParticle
