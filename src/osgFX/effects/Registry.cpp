#include <osgFX/Registry>

#include <osgFX/AnisotropicLighting>
#include <osgFX/BumpMapping>
#include <osgFX/Cartoon>
#include <osgFX/Outline>
#include <osgFX/Scribe>
#include <osgFX/SpecularHighlights>

namespace osgFX
{
Registry::Registry()
{
    for (const Effect* effect : std::initializer_list<Effect*>{new AnisotropicLighting, new BumpMapping, new Cartoon,
                                                               new Outline, new Scribe, new SpecularHighlights})
        registerEffect(effect);
}

Registry::~Registry() = default;

Registry* Registry::instance()
{
    static const osg::ref_ptr<Registry> registry = new Registry;
    return registry.get();
}

void Registry::registerEffect(const Effect* effect)
{
    if (effect) _effects[effect->effectName()] = effect;
}

void Registry::removeEffect(const Effect* effect)
{
    if (effect) _effects.erase(effect->effectName());
}

Registry::Proxy::Proxy(const Effect* effect) : _effect(effect) { instance()->registerEffect(effect); }

Registry::Proxy::~Proxy() { instance()->removeEffect(_effect.get()); }
} // namespace osgFX
