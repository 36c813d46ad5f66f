#include <osgFX/BumpMapping>

#include "Passes.h"
#include "osg/util/WarnOnce.h"

#include <osg/TexGen>
#include <osg/TexMat>

namespace osgFX
{
namespace
{
bool checkMapUnit(const Effect& effect, int unit)
{
    if (unit != 3 && unit != 4) return checkUnit(effect, unit);
    osg::warnOnce("The effect Bump Mapping cannot use texture unit " + std::to_string(unit) +
                  ": its coordinates would share a vertex attribute with the tangents.");
    return false;
}

void forceMap(osg::StateSet& pass, const char* mode, int unit, osg::Texture2D* texture)
{
    forceUnitAsMap(pass, unit);
    forceMode(pass, {mode, unit});
    if (texture) pass.setTextureAttribute(unit, texture, forcedOn);

    // The tangents follow the coordinates as the geometry gives them.
    pass.setTextureAttribute(unit, new osg::TexMat, forcedOn);
    for (const GLenum generation : {GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_TEXTURE_GEN_R, GL_TEXTURE_GEN_Q})
        pass.setTextureMode(unit, generation, forcedOff);
}

osg::ref_ptr<osg::StateSet> makeBumpPass(BumpMapping& effect, const char* lighting)
{
    osg::ref_ptr<osg::StateSet> pass = new osg::StateSet;
    for (int unit = 0; unit < unitCount; ++unit) forceUnitOff(*pass, unit);
    forceMap(*pass, "bumpNormalMap", effect.getNormalMapTextureUnit(), effect.getOverrideNormalMapTexture());
    forceMap(*pass, "bumpDiffuseMap", effect.getDiffuseTextureUnit(), effect.getOverrideDiffuseTexture());
    forceMode(*pass, {"bumpFrame"});
    forceMode(*pass, {"bumpEyeNormal"});
    forceMode(*pass, {lighting, effect.getLightNumber(), "bumpLighting"});
    return pass;
}
} // namespace

BumpMapping::BumpMapping() = default;

BumpMapping::BumpMapping(const BumpMapping& other, const osg::CopyOp& copyop)
    : Effect(other, copyop), _lightNumber(other._lightNumber), _diffuseUnit(other._diffuseUnit),
      _normalUnit(other._normalUnit), _diffuseMap(static_cast<osg::Texture2D*>(copyop(other._diffuseMap.get()))),
      _normalMap(static_cast<osg::Texture2D*>(copyop(other._normalMap.get())))
{}

BumpMapping::~BumpMapping() = default;

void BumpMapping::setLightNumber(int number)
{
    _lightNumber = number;
    dirtyTechniques();
}

void BumpMapping::setDiffuseTextureUnit(int unit)
{
    _diffuseUnit = unit;
    dirtyTechniques();
}

void BumpMapping::setNormalMapTextureUnit(int unit)
{
    _normalUnit = unit;
    dirtyTechniques();
}

void BumpMapping::setOverrideDiffuseTexture(osg::Texture2D* texture)
{
    _diffuseMap = texture;
    dirtyTechniques();
}

void BumpMapping::setOverrideNormalMapTexture(osg::Texture2D* texture)
{
    _normalMap = texture;
    dirtyTechniques();
}

bool BumpMapping::define_techniques()
{
    if (!checkLight(*this, _lightNumber) || !checkMapUnit(*this, _normalUnit) || !checkMapUnit(*this, _diffuseUnit))
        return false;
    addTechnique(new ShadingTechnique("Full lighting", "Ambient, diffuse and specular light",
                                      {makeBumpPass(*this, "bumpFullLighting")}));
    addTechnique(
        new ShadingTechnique("Diffuse lighting", "Diffuse light alone", {makeBumpPass(*this, "bumpDiffuseLighting")}));
    return true;
}
} // namespace osgFX
