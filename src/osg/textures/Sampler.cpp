#include <osg/Sampler>

#include "BindingReport.h"
#include "PerContext.h"
#include "SamplingParameters.h"
#include "osg/util/WarnOnce.h"

#include <osg/StateSet>

#include <tuple>

namespace osg
{
namespace
{
ref_ptr<Sampler> samplerLike(const Texture& texture)
{
    ref_ptr<Sampler> sampler = new Sampler;
    for (const auto axis : {Texture::WRAP_S, Texture::WRAP_T, Texture::WRAP_R})
        sampler->setWrap(axis, texture.getWrap(axis));
    for (const auto which : {Texture::MIN_FILTER, Texture::MAG_FILTER})
        sampler->setFilter(which, texture.getFilter(which));
    sampler->setShadowCompareFunc(texture.getShadowCompareFunc());
    if (texture.getShadowComparison()) sampler->setShadowTextureMode(texture.getShadowTextureMode());
    sampler->setBorderColor(texture.getBorderColor());
    sampler->setMaxAnisotropy(texture.getMaxAnisotropy());
    sampler->setMinLOD(texture.getMinLOD());
    sampler->setMaxLOD(texture.getMaxLOD());
    sampler->setLODBias(texture.getLODBias());
    return sampler;
}
} // namespace

Sampler::Sampler() = default;

Sampler::Sampler(const Sampler& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _wrap_s(other._wrap_s), _wrap_t(other._wrap_t), _wrap_r(other._wrap_r),
      _shadow_compare_func(other._shadow_compare_func), _shadow_texture_mode(other._shadow_texture_mode),
      _borderColor(other._borderColor), _min_filter(other._min_filter), _mag_filter(other._mag_filter),
      _maxAnisotropy(other._maxAnisotropy), _minlod(other._minlod), _maxlod(other._maxlod), _lodbias(other._lodbias),
      _unbinds(other._unbinds)
{}

Sampler::~Sampler() { Sampler::releaseGLObjects(nullptr); }

Object* Sampler::cloneType() const
{
    auto* sampler = new Sampler;
    sampler->_unbinds = true;
    return sampler;
}

template<class T> void Sampler::edit(T& member, const T& value)
{
    member = value;
    _unbinds = false;
    _PCdirtyflags.setAllElementsTo(1);
}

void Sampler::setWrap(Texture::WrapParameter which, Texture::WrapMode wrap)
{
    edit(which == Texture::WRAP_S ? _wrap_s : which == Texture::WRAP_T ? _wrap_t : _wrap_r, wrap);
}

Texture::WrapMode Sampler::getWrap(Texture::WrapParameter which) const
{
    return which == Texture::WRAP_S ? _wrap_s : which == Texture::WRAP_T ? _wrap_t : _wrap_r;
}

void Sampler::setFilter(Texture::FilterParameter which, Texture::FilterMode filter)
{
    edit(which == Texture::MIN_FILTER ? _min_filter : _mag_filter, filter);
}

Texture::FilterMode Sampler::getFilter(Texture::FilterParameter which) const
{
    return which == Texture::MIN_FILTER ? _min_filter : _mag_filter;
}

void Sampler::setShadowCompareFunc(Texture::ShadowCompareFunc func) { edit(_shadow_compare_func, func); }
void Sampler::setShadowTextureMode(Texture::ShadowTextureMode mode) { edit(_shadow_texture_mode, mode); }
void Sampler::setBorderColor(const Vec4d& color) { edit(_borderColor, color); }
void Sampler::setMaxAnisotropy(float anis) { edit(_maxAnisotropy, anis); }
void Sampler::setMinLOD(float minlod) { edit(_minlod, minlod); }
void Sampler::setMaxLOD(float maxlod) { edit(_maxlod, maxlod); }
void Sampler::setLODBias(float lodbias) { edit(_lodbias, lodbias); }

void Sampler::generateSamplerObjects(StateSet& stateSet)
{
    for (unsigned int unit = 0; unit < stateSet.getNumTextureAttributeLists(); ++unit)
    {
        const StateAttribute* attribute = stateSet.getTextureAttribute(unit, TEXTURE);
        if (attribute && attribute->asTexture() && !stateSet.getTextureAttribute(unit, SAMPLER))
            stateSet.setTextureAttribute(unit, samplerLike(*attribute->asTexture()).get());
    }
}

int Sampler::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(Sampler, other)
    const auto key = [](const Sampler& s) {
        return std::tie(s._wrap_s, s._wrap_t, s._wrap_r, s._shadow_compare_func, s._shadow_texture_mode, s._borderColor,
                        s._min_filter, s._mag_filter, s._maxAnisotropy, s._minlod, s._maxlod, s._lodbias, s._unbinds);
    };
    return textures::orderOf(key(*this), key(rhs));
}

void Sampler::compileGLObjects(State& state) const
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    GLuint& name = _PCsampler[state.getContextID()];
    const bool changed = std::exchange(_PCdirtyflags[state.getContextID()], 0);
    if (_unbinds || !gl.glGenSamplers || (name && !changed)) return;

    if (!name) gl.glGenSamplers(1, &name);
    textures::SamplingParameters::of(*this, _shadow_texture_mode != Texture::NONE).sendToSampler(gl, name);
}

void Sampler::apply(State& state) const
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    if (!gl.glBindSampler) return warnOnce("Sampler objects are left out: the context has none.");

    compileGLObjects(state);
    gl.glBindSampler(state.getActiveTextureUnit(), _PCsampler[state.getContextID()]);
    if (_unbinds)
        textures::reportSampler(state, std::nullopt);
    else
        textures::reportSampler(state, textures::SamplingParameters::of(*this, false).leftToShader(gl));
}

void Sampler::resizeGLObjectBuffers(unsigned int maxSize)
{
    _PCsampler.resize(maxSize);
    _PCdirtyflags.resize(maxSize);
}

void Sampler::releaseGLObjects(State* state) const
{
    textures::releaseNames(state, gl::ObjectKind::Sampler, _PCsampler);
}
} // namespace osg
