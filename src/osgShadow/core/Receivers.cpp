#include "Receivers.h"

#include "Glsl.h"
#include "osg/pipeline/FixedFunctionState.h"
#include "osg/util/WarnOnce.h"

#include <osg/TexEnv>

namespace osgShadow::core
{
static_assert(unitLimit == osg::pipeline::maxTextureUnits);

namespace
{
bool checkUnit(unsigned unit)
{
    if (unit < unitLimit) return true;
    osg::warnOnce("A shadow map cannot use texture unit " + std::to_string(unit) + ": the numbers run from 0 to " +
                  std::to_string(unitLimit - 1) + '.');
    return false;
}

void place(osgUtil::CullVisitor& visitor, unsigned unit, const osg::Matrixd& toEye,
           const osg::ref_ptr<osg::TexGen>& texgen)
{
    if (checkUnit(unit)) visitor.addPositionedTextureAttribute(unit, visitor.createOrReuseMatrix(toEye), texgen.get());
}

osg::Matrixd lightToEye(osgUtil::CullVisitor& visitor, const osg::Camera& camera)
{
    return camera.getInverseViewMatrix() * *visitor.getModelViewMatrix();
}
} // namespace

void setLookup(osg::Texture& map, const Lookup& lookup)
{
    if (!checkUnit(lookup.unit)) return;
    constexpr const char* filterFiles[] = {"filterBilinear", "filterTent", "filterDisc"};
    const std::string unit = std::to_string(lookup.unit);
    // A face that is square to the light has no slope for the polygon offset to scale, but it does have rounding.
    const std::string text = replaceAll(glslText("lookup") + glslText(filterFiles[int(lookup.filter)]),
                                        {{"@", unit},
                                         {"$FINEST", lookup.isFinest ? "true" : "false"},
                                         {"$COARSEST", lookup.isCoarsest ? "true" : "false"},
                                         {"$BIAS", lookup.hasLitFaces ? "1e-5" : "0.0"}});
    osg::ShaderMode* mode = sharedMode("map" + unit, text, 0.001f * lookup.unit);
    if (map.getShaderComponent() != mode) map.setShaderComponent(mode);
}

void addShading(osg::StateSet& receivers, Shading shading)
{
    constexpr const char* tintFiles[] = {"tintBlack", "tintByBias", "tintBySplit", "tintToAmbient"};
    receivers.setAttribute(makeModeAttribute(tintFiles[int(shading)], "tint"));
    for (const char* file : {"darken", "darkenHighlights"}) receivers.setAttribute(makeModeAttribute(file));
    if (shading != Shading::Ambient) return;
    for (const char* file : {"lampAmbient", "shadowColor"}) receivers.setAttribute(makeModeAttribute(file));
}

void bindMap(osg::StateSet& receivers, unsigned unit, osg::Texture& map, bool overrides)
{
    if (!checkUnit(unit)) return;
    const unsigned value = osg::StateAttribute::ON | (overrides ? osg::StateAttribute::OVERRIDE : 0);
    receivers.setTextureAttributeAndModes(unit, &map, value);
    receivers.setTextureAttribute(unit, new osg::TexEnv(osg::TexEnv::MODULATE), value);
    for (const GLenum mode : {GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_TEXTURE_GEN_R, GL_TEXTURE_GEN_Q})
        receivers.setTextureMode(unit, mode, value);
}

osg::ref_ptr<osg::Texture2D> makeWhiteTexture()
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    std::fill_n(image->data(), 4, 255);
    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);
    texture->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    texture->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    return texture;
}

void bindBaseTexture(osg::StateSet& receivers, unsigned unit, osg::Texture* white)
{
    if (unit >= unitLimit || receivers.getTextureAttribute(unit, osg::StateAttribute::TEXTURE)) return;
    receivers.setTextureAttribute(unit, white ? white : makeWhiteTexture().get());
}

void setPlanes(osg::TexGen& texgen, const osg::Camera& camera)
{
    const osg::Matrixd toMap =
        camera.getProjectionMatrix() * osg::Matrixd::translate(1, 1, 1) * osg::Matrixd::scale(0.5, 0.5, 0.5);
    texgen.setMode(osg::TexGen::EYE_LINEAR);
    texgen.setPlanesFromMatrix(toMap);
}

void placeTexGen(osgUtil::CullVisitor& visitor, unsigned unit, osg::TexGen& texgen, const osg::Camera& camera)
{
    setPlanes(texgen, camera);
    place(visitor, unit, lightToEye(visitor, camera), &texgen);
}

void placeSharedTexGen(osgUtil::CullVisitor& visitor, unsigned unit, osg::TexGen& texgen, const osg::Camera& camera)
{
    setPlanes(texgen, camera);
    place(visitor, unit, lightToEye(visitor, camera), new osg::TexGen(texgen));
}

void placeNoShadows(osgUtil::CullVisitor& visitor, unsigned unit)
{
    // Every point is beside the map, and before all that it holds.
    const osg::ref_ptr<osg::TexGen> beside = new osg::TexGen;
    beside->setMode(osg::TexGen::EYE_LINEAR);
    for (const auto axis : {osg::TexGen::S, osg::TexGen::T, osg::TexGen::R}) beside->setPlane(axis, {0, 0, 0, -1});
    beside->setPlane(osg::TexGen::Q, {0, 0, 0, 1});
    place(visitor, unit, osg::Matrixd(), beside);
}
} // namespace osgShadow::core
