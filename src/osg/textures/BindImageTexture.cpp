#include <osg/BindImageTexture>

#include "TextureLoader.h"
#include "osg/stateset/Ordering.h"
#include "osg/util/WarnOnce.h"

#include <osg/State>

namespace osg
{
namespace
{

/// Makes or updates the texture on the active unit, and gives that unit its own texture back.
GLuint uploadAside(State& state, const Texture& texture)
{
    const unsigned contextID = state.getContextID(), unit = state.getActiveTextureUnit();
    TextureLoader loader(texture, state);
    const bool mustBeImmutable =
        state.get<GLExtensions>()->isEsProfile && texture.getTextureTarget() != GL_TEXTURE_BUFFER;
    if (loader.object() && !texture.isDirty(contextID) && (!mustBeImmutable || loader.isImmutable()))
        return loader.object()->id();

    state.setActiveTextureUnit(unit);
    texture.apply(state);
    if (mustBeImmutable) loader.makeImmutable();
    if (const StateAttribute* own = state.getLastAppliedTextureAttribute(unit, StateAttribute::TEXTURE))
        own->apply(state);
    return loader.object() ? loader.object()->id() : 0;
}

} // namespace

BindImageTexture::BindImageTexture(GLuint imageUnit, Texture* texture, Access access, GLenum format, int level,
                                   bool layered, int layer)
    : _target(texture), _imageunit(imageUnit), _level(level), _layered(layered), _layer(layer), _access(access),
      _format(format)
{}

BindImageTexture::BindImageTexture(const BindImageTexture& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _target(other._target), _imageunit(other._imageunit), _level(other._level),
      _layered(other._layered), _layer(other._layer), _access(other._access), _format(other._format)
{}

BindImageTexture::~BindImageTexture() = default;

void BindImageTexture::setImageUnit(GLuint unit)
{
    if (unit == _imageunit) return;
    const ReassignToParents reassign(this);
    _imageunit = unit;
}

int BindImageTexture::compare(const StateAttribute& other) const
{
    using Self = BindImageTexture;
    return ordering::byMembers(*this, other, &Self::_imageunit, &Self::_target, &Self::_access, &Self::_format,
                               &Self::_level, &Self::_layered, &Self::_layer);
}

void BindImageTexture::apply(State& state) const
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    if (!gl.glBindImageTexture) return warnOnce("BindImageTexture is ignored: the context has no image units.");
    // A binding outlasts its StateSet, which applications rely on, so the default attribute does nothing.
    if (!_target) return;
    if (_access == NOT_USED) return gl.glBindImageTexture(_imageunit, 0, 0, GL_FALSE, 0, READ_ONLY, GL_RGBA8);
    gl.glBindImageTexture(_imageunit, uploadAside(state, *_target), _level, _layered, _layer, _access, _format);
}

void BindImageTexture::resizeGLObjectBuffers(unsigned int maxSize) { osg::resizeGLObjectBuffers(_target, maxSize); }
void BindImageTexture::releaseGLObjects(State* state) const { osg::releaseGLObjects(_target, state); }

} // namespace osg
