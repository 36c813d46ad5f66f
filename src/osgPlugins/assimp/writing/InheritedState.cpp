#include "InheritedState.h"

#include <osg/AlphaFunc>
#include <osg/Material>
#include <osg/TexMat>
#include <osg/Texture2D>

namespace osgPlugins::models
{
namespace
{
using Attribute = osg::StateAttribute;
constexpr unsigned fixedFunctionUnits = 8;

bool givesWay(unsigned above, unsigned below)
{
    return !(above & Attribute::OVERRIDE) || (below & Attribute::PROTECTED);
}

/// `unit` is given for a texture's attributes and modes.
template<class T> const T* attributeOn(const StatePath& path, Attribute::Type type, std::optional<unsigned> unit = {})
{
    const osg::StateSet::RefAttributePair* winner = nullptr;
    for (const osg::StateSet* state : path)
    {
        const auto* own = unit ? state->getTextureAttributePair(*unit, type) : state->getAttributePair(type);
        if (own && (!winner || givesWay(winner->second, own->second))) winner = own;
    }
    return winner ? dynamic_cast<const T*>(winner->first.get()) : nullptr;
}

std::optional<bool> modeOn(const StatePath& path, GLenum mode, std::optional<unsigned> unit = {})
{
    unsigned winner = Attribute::INHERIT;
    for (const osg::StateSet* state : path)
    {
        const unsigned own = unit ? state->getTextureMode(*unit, mode) : state->getMode(mode);
        if (!(own & Attribute::INHERIT) && givesWay(winner, own)) winner = own;
    }
    if (winner & Attribute::INHERIT) return std::nullopt;
    return (winner & Attribute::ON) != 0;
}

void takeMaterial(Look& look, const osg::Material& material)
{
    look.name = material.getName();
    look.isGiven = true;
    look.ambient = material.getAmbient(osg::Material::FRONT);
    look.diffuse = material.getDiffuse(osg::Material::FRONT);
    look.specular = material.getSpecular(osg::Material::FRONT);
    look.emission = material.getEmission(osg::Material::FRONT);
    look.shininess = material.getShininess(osg::Material::FRONT);
}
} // namespace

InheritedState::InheritedState(const StatePath& path)
{
    look.isUnlit = !modeOn(path, GL_LIGHTING).value_or(true);
    look.isBlended = modeOn(path, GL_BLEND).value_or(false);
    look.isCulled = modeOn(path, GL_CULL_FACE).value_or(false);
    if (const auto* material = attributeOn<osg::Material>(path, Attribute::MATERIAL))
    {
        takeMaterial(look, *material);
        showsColors = look.isUnlit || material->getColorMode() == osg::Material::DIFFUSE ||
                      material->getColorMode() == osg::Material::AMBIENT_AND_DIFFUSE;
    }

    const auto* test = attributeOn<osg::AlphaFunc>(path, Attribute::ALPHAFUNC);
    if (test && modeOn(path, GL_ALPHA_TEST).value_or(false) &&
        (test->getFunction() == osg::AlphaFunc::GREATER || test->getFunction() == osg::AlphaFunc::GEQUAL))
        look.alphaCutoff = std::max(test->getReferenceValue(), 1.0f / 255);

    for (unsigned unit = 0; unit < fixedFunctionUnits && !look.texture; ++unit)
    {
        const auto* texture = attributeOn<osg::Texture2D>(path, Attribute::TEXTURE, unit);
        if (!texture || !texture->getImage() || !modeOn(path, GL_TEXTURE_2D, unit).value_or(true)) continue;
        look.texture = texture;
        look.isGiven = true;
        textureUnit = unit;
        if (const auto* matrix = attributeOn<osg::TexMat>(path, Attribute::TEXMAT, unit))
            textureMatrix = matrix->getMatrix();
    }
}
} // namespace osgPlugins::models
