// The StateSets that a ParticleSystem can make for itself.
#include <osgParticle/ParticleSystem>

#include "osg/util/WarnOnce.h"

#include <osg/BlendFunc>
#include <osg/Material>
#include <osg/PointSprite>
#include <osg/Program>
#include <osg/TexEnv>
#include <osg/Texture2D>
#include <osgDB/ReadFile>

namespace osgParticle
{
namespace
{
void addTexture(osg::StateSet& state, const std::string& file, int unit)
{
    if (file.empty()) return;
    const osg::ref_ptr<osg::Image> image = osgDB::readRefImageFile(file);
    if (!image) osg::warnOnce("Particles are drawn with no texture, because \"" + file + "\" cannot be loaded.");

    const osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image.get());
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    // A ribbon's coordinate grows without end.
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T}) texture->setWrap(axis, osg::Texture::MIRROR);
    state.setTextureAttributeAndModes(unit, texture.get());
    state.setTextureAttribute(unit, new osg::TexEnv(osg::TexEnv::MODULATE));
}

osg::ref_ptr<osg::StateSet> blendedState(const std::string& textureFile, bool emissive, bool lighting, int unit)
{
    osg::ref_ptr<osg::StateSet> state = new osg::StateSet;
    state->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    state->setAttributeAndModes(new osg::BlendFunc(GL_SRC_ALPHA, emissive ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA));
    state->setMode(GL_LIGHTING, lighting ? osg::StateAttribute::ON : osg::StateAttribute::OFF);
    addTexture(*state, textureFile, unit);
    return state;
}

int checkedUnit(int unit)
{
    if (unit >= 0 && unit < 8) return unit;
    OSG_WARN << "Particles use texture unit 0 in place of " << unit << ": the units run from 0 to 7." << std::endl;
    return 0;
}
} // namespace

void ParticleSystem::setDefaultAttributes(const std::string& textureFile, bool emissive, bool lighting, int textureUnit)
{
    const osg::ref_ptr<osg::Material> material = new osg::Material;
    material->setColorMode(lighting ? osg::Material::AMBIENT_AND_DIFFUSE : osg::Material::OFF);
    material->setSpecular(osg::Material::FRONT, {0, 0, 0, 1});
    material->setEmission(osg::Material::FRONT, {0, 0, 0, 1});

    setStateSet(blendedState(textureFile, emissive, lighting, checkedUnit(textureUnit)));
    _stateset->setAttribute(material.get());
    setUseVertexArray(false);
    setUseShaders(false);
}

void ParticleSystem::setDefaultAttributesUsingShaders(const std::string& textureFile, bool emissive, int textureUnit)
{
    const int unit = checkedUnit(textureUnit);
    setStateSet(blendedState(textureFile, emissive, false, unit));
    _stateset->setTextureAttributeAndModes(unit, new osg::PointSprite);
    // An empty Program stands for the composed shaders. The rest serves an application that puts its own there.
    _stateset->setAttribute(new osg::Program);
    _stateset->setMode(GL_PROGRAM_POINT_SIZE, osg::StateAttribute::ON);
    _stateset->addUniform(new osg::Uniform("baseTexture", unit));
    _stateset->addUniform(new osg::Uniform("visibilityDistance", float(_visibilityDistance)));
    setUseVertexArray(true);
    setUseShaders(true);
}
} // namespace osgParticle
