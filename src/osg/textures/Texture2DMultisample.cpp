#include <osg/Texture2DMultisample>

#include "TextureLoader.h"
#include "osg/util/WarnOnce.h"

#include <algorithm>

namespace osg
{
Texture2DMultisample::Texture2DMultisample() = default;

Texture2DMultisample::Texture2DMultisample(GLsizei numSamples, GLboolean fixedsamplelocations)
    : _numSamples(numSamples), _fixedsamplelocations(fixedsamplelocations)
{}

Texture2DMultisample::Texture2DMultisample(const Texture2DMultisample& other, const CopyOp& copyop)
    : Texture(other, copyop), _numSamples(other._numSamples), _fixedsamplelocations(other._fixedsamplelocations)
{}

Texture2DMultisample::~Texture2DMultisample() = default;

int Texture2DMultisample::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(Texture2DMultisample, other)
    COMPARE_StateAttribute_Parameter(_numSamples)
    COMPARE_StateAttribute_Parameter(_fixedsamplelocations)
    return compareContents(rhs);
}

void Texture2DMultisample::apply(State& state) const
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    if (gl.isEsProfile ? !gl.glTexStorage2DMultisample : !gl.glTexImage2DMultisample)
        return warnOnce("Texture \"" + getName() + "\" is left out: the context has no multisample textures.");

    if (TextureObject* object = TextureLoader(*this, state).object()) return object->bind();
    if (_textureWidth <= 0 || _textureHeight <= 0) return glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, 0);

    const legacy::TextureFormat format =
        legacy::chooseTextureFormat(gl, _internalFormat ? _internalFormat : GL_RGBA, {}, false);
    GLint mostSamples = 1;
    glGetIntegerv(format.integer ? GL_MAX_INTEGER_SAMPLES
                  : format.depth ? GL_MAX_DEPTH_TEXTURE_SAMPLES
                                 : GL_MAX_COLOR_TEXTURE_SAMPLES,
                  &mostSamples);
    const GLsizei samples = std::max(1, std::min(_numSamples, mostSamples));

    TextureObject* object = generateAndAssignTextureObject(state.getContextID(), GL_TEXTURE_2D_MULTISAMPLE);
    object->bind();
    const auto allocate = gl.isEsProfile ? gl.glTexStorage2DMultisample : gl.glTexImage2DMultisample;
    allocate(GL_TEXTURE_2D_MULTISAMPLE, samples, format.internalFormat, _textureWidth, _textureHeight,
             _fixedsamplelocations);
    object->setAllocated(1, format.internalFormat, _textureWidth, _textureHeight, 1, 0);
}
} // namespace osg
