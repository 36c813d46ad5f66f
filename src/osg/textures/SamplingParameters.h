#pragma once

#include "osg/pipeline/FixedFunctionState.h"

#include <osg/Texture>

#include <array>
#include <cstdint>

namespace osg::textures
{
inline bool usesMipmaps(GLenum filter) { return filter != GL_LINEAR && filter != GL_NEAREST; }

/// What textures and sampler objects have in common.
struct SamplingParameters
{
    std::array<GLenum, 3> wrap;
    GLenum minFilter, magFilter;
    Vec4d borderColor;
    float anisotropy, minLod, maxLod, lodBias;
    bool compares;
    GLenum compareFunction;
    bool integerBorder = false;

    /// From a Texture or a Sampler.
    template<class T> static SamplingParameters of(const T& source, bool compares)
    {
        return {{source.getWrap(Texture::WRAP_S), source.getWrap(Texture::WRAP_T), source.getWrap(Texture::WRAP_R)},
                source.getFilter(Texture::MIN_FILTER),
                source.getFilter(Texture::MAG_FILTER),
                source.getBorderColor(),
                source.getMaxAnisotropy(),
                source.getMinLOD(),
                source.getMaxLOD(),
                source.getLODBias(),
                compares,
                source.getShadowCompareFunc()};
    }

    bool minifiesLinearly() const;
    pipeline::ShaderSampling leftToShader(const GLExtensions& gl) const;

    void sendToTexture(const GLExtensions& gl, GLenum target) const;
    void sendToSampler(const GLExtensions& gl, GLuint sampler) const;
};
} // namespace osg::textures
