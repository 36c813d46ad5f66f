#include "SamplingParameters.h"

#include "osg/legacy/TextureFormats.h"

#include <algorithm>

namespace osg::textures
{
namespace
{
/// The functions for textures and for samplers differ only in what their first argument names.
struct ParameterFunctions
{
    PFNGLSAMPLERPARAMETERIPROC setInteger;
    PFNGLSAMPLERPARAMETERFVPROC setFloats;
    PFNGLSAMPLERPARAMETERIIVPROC setRawIntegers;
};

void sendSampling(const SamplingParameters& sampling, const GLExtensions& gl, GLuint to, const ParameterFunctions& call)
{
    const auto setFloat = [&](GLenum name, float value) { call.setFloats(to, name, &value); };

    const bool linear = sampling.magFilter == GL_LINEAR && sampling.minifiesLinearly();
    const GLenum axes[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    for (int i = 0; i < 3; ++i) call.setInteger(to, axes[i], legacy::chooseWrapMode(gl, sampling.wrap[i], linear));

    call.setInteger(to, GL_TEXTURE_MIN_FILTER, sampling.minFilter);
    // OpenGL refuses a mipmap filter for magnifying, which leaves its default.
    call.setInteger(to, GL_TEXTURE_MAG_FILTER, sampling.magFilter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    if (gl.isTextureFilterAnisotropicSupported)
        setFloat(GL_TEXTURE_MAX_ANISOTROPY_EXT, std::max(1.0f, sampling.anisotropy));

    const bool limitsLod = sampling.maxLod >= sampling.minLod;
    setFloat(GL_TEXTURE_MIN_LOD, limitsLod ? sampling.minLod : -1000);
    setFloat(GL_TEXTURE_MAX_LOD, limitsLod ? sampling.maxLod : 1000);
    if (!gl.isEsProfile) setFloat(GL_TEXTURE_LOD_BIAS, sampling.lodBias);

    call.setInteger(to, GL_TEXTURE_COMPARE_MODE, sampling.compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    call.setInteger(to, GL_TEXTURE_COMPARE_FUNC, sampling.compareFunction);

    if (!gl.isTextureBorderClampSupported) return;
    const Vec4f border = sampling.borderColor;
    const GLint rawBorder[] = {GLint(border.r()), GLint(border.g()), GLint(border.b()), GLint(border.a())};
    if (sampling.integerBorder && call.setRawIntegers)
        call.setRawIntegers(to, GL_TEXTURE_BORDER_COLOR, rawBorder);
    else
        call.setFloats(to, GL_TEXTURE_BORDER_COLOR, border.ptr());
}
} // namespace

bool SamplingParameters::minifiesLinearly() const
{
    return minFilter == GL_LINEAR || minFilter == GL_LINEAR_MIPMAP_NEAREST || minFilter == GL_LINEAR_MIPMAP_LINEAR;
}

pipeline::ShaderSampling SamplingParameters::leftToShader(const GLExtensions& gl) const
{
    pipeline::ShaderSampling left;
    if (gl.isCompatibilityProfile) return left;
    const auto axesWith = [this](GLenum mode) {
        return (wrap[0] == mode) | (wrap[1] == mode) << 1 | (wrap[2] == mode) << 2;
    };
    left.clampedAxes = axesWith(GL_CLAMP);
    if (!gl.isEsProfile) return left;
    left.lodBias = lodBias;
    const bool blendsLevels = minFilter == GL_NEAREST_MIPMAP_LINEAR || minFilter == GL_LINEAR_MIPMAP_LINEAR;
    left.levelsRead = blendsLevels ? 2 : usesMipmaps(minFilter);
    if (gl.isTextureBorderClampSupported) return left;

    // A clamped coordinate reaches the border only through a linear filter.
    const bool linear = magFilter != GL_NEAREST || minifiesLinearly();
    left.borderAxes = axesWith(GL_CLAMP_TO_BORDER) | (linear ? left.clampedAxes : 0);
    if (!left.borderAxes) return left;
    left.minifiesLinearly = minifiesLinearly();
    left.magnifiesLinearly = magFilter != GL_NEAREST;
    left.shadowFunction = compareFunction & 7;
    left.borderColor = borderColor;
    return left;
}

void SamplingParameters::sendToTexture(const GLExtensions& gl, GLenum target) const
{
    sendSampling(*this, gl, target, {glTexParameteri, glTexParameterfv, gl.glTexParameterIiv});
}

void SamplingParameters::sendToSampler(const GLExtensions& gl, GLuint sampler) const
{
    sendSampling(*this, gl, sampler, {gl.glSamplerParameteri, gl.glSamplerParameterfv, gl.glSamplerParameterIiv});
}
} // namespace osg::textures
