#include <osgShadow/ShadowTexture>

#include "osgShadow/core/Bounds.h"
#include "osgShadow/core/Casters.h"
#include "osgShadow/core/LightView.h"
#include "osgShadow/core/Receivers.h"

namespace osgShadow
{
ShadowTexture::ShadowTexture() = default;

ShadowTexture::ShadowTexture(const ShadowTexture& other, const osg::CopyOp& copyop)
    : ShadowTechnique(other, copyop), _textureUnit(other._textureUnit)
{}

ShadowTexture::~ShadowTexture() = default;

void ShadowTexture::setTextureUnit(unsigned int unit)
{
    if (std::exchange(_textureUnit, unit) != unit) dirty();
}

void ShadowTexture::init()
{
    _texture = core::makeDepthMap({512, 512});
    _texture->setShadowComparison(false);
    _texture->setInternalFormat(GL_RGB);
    _texture->setSourceFormat(GL_RGB);
    _texture->setSourceType(GL_UNSIGNED_BYTE);
    _texgen = new osg::TexGen;
    _camera = core::makeCasterCamera(*this, *_texture, osg::Camera::COLOR_BUFFER);

    // Programs and the native pipeline do not see the root that paints the silhouette.
    _material = new osg::Material;
    _material->setAmbient(osg::Material::FRONT_AND_BACK, {0, 0, 0, 1});
    _material->setDiffuse(osg::Material::FRONT_AND_BACK, {0, 0, 0, 1});
    _camera->getStateSet()->setAttribute(_material, osg::StateAttribute::OVERRIDE);

    _stateset = new osg::StateSet;
    core::bindMap(*_stateset, _textureUnit, *_texture, false);
    _dirty = false;
}

void ShadowTexture::cull(osgUtil::CullVisitor& visitor)
{
    const ShadowSettings& settings = core::settingsOf(*this);
    core::cullChildren(visitor, *this, nullptr, settings.getCastsShadowTraversalMask());
    core::cullChildren(visitor, *this, _stateset.get(), settings.getReceivesShadowTraversalMask());
    if (!_shadowedScene || !_camera) return;

    const auto light = core::chooseLight(visitor, nullptr, settings.getLightNum());
    if (!light) return core::placeNoShadows(visitor, _textureUnit);
    const osg::BoundingBox casters = core::measureCasters(visitor, *this);

    const std::lock_guard lock(_cameraMutex);
    core::aimAt(core::poseOf(*light, *visitor.getModelViewMatrix()), casters).applyTo(*_camera);
    core::cullCasters(visitor, *this, *_camera);
    core::placeSharedTexGen(visitor, _textureUnit, *_texgen, *_camera);
}

void ShadowTexture::update(osg::NodeVisitor& visitor) { ShadowTechnique::update(visitor); }

void ShadowTexture::cleanSceneGraph() { ShadowTechnique::cleanSceneGraph(); }

void ShadowTexture::resizeGLObjectBuffers(unsigned int maxSize) { core::resizeAll(maxSize, _camera, _stateset); }

void ShadowTexture::releaseGLObjects(osg::State* state) const { core::releaseAll(state, _camera, _stateset); }
} // namespace osgShadow
