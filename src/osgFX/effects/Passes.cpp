#include "Passes.h"

#include "ChildPrograms.h"
#include "LineStyle.h"
#include "osg/composition/EmbeddedGlsl.h"
#include "osg/composition/SharedModes.h"
#include "osg/pipeline/Pipeline.h"
#include "osg/util/WarnOnce.h"

#include <osg/PolygonOffset>
#include <osg/Program>
#include <osg/ShaderMode>
#include <osg/TexEnvCombine>
#include <osg/Texture>
#include <osgUtil/CullVisitor>

namespace osgFX
{
namespace
{
static_assert(unitCount == osg::pipeline::maxTextureUnits);

constexpr osg::composition::GlslFile modeFiles[] = {
#include "FxGlsl.inc"
};

/// A MultiShaderMode would put the index in its name, and nested effects with different lights would both apply.
osg::ref_ptr<osg::ShaderMode> makeMode(const ModeRecipe& recipe)
{
    osg::ref_ptr<osg::ShaderMode> mode =
        new osg::ShaderMode("osgFX." + (recipe.slot.empty() ? recipe.file : recipe.slot));
    mode->addSource(osg::composition::numberedTextOf(modeFiles, recipe.file, recipe.index));
    mode->setPosition(mode->getPosition() + recipe.delay);
    return mode;
}

osg::ShaderMode* sharedMode(const ModeRecipe& recipe)
{
    static osg::composition::SharedModes<std::tuple<std::string, int, float>> modes;
    return modes.get({recipe.file, recipe.index, recipe.delay}, [&] { return makeMode(recipe); });
}

bool checkRange(const Effect& effect, const char* what, int number, int count)
{
    if (number >= 0 && number < count) return true;
    osg::warnOnce(std::string("The effect ") + effect.effectName() + " cannot use " + what + ' ' +
                  std::to_string(number) + ": the numbers run from 0 to " + std::to_string(count - 1) + '.');
    return false;
}
} // namespace

void ListedTechnique::define_passes()
{
    for (const osg::ref_ptr<osg::StateSet>& pass : _list) addPass(pass.get());
}

void ListedTechnique::traverse(osg::NodeVisitor& nv, Effect* fx)
{
    traverse_implementation(nv, fx);
    osgUtil::CullVisitor* cull = nv.asCullVisitor();
    // A surface that is drawn without the children's Programs needs lines that are too.
    const auto dropsPrograms = [](const osg::ref_ptr<osg::StateSet>& pass) {
        return !isLinePass(*pass) && pass->getAttribute(osg::StateAttribute::PROGRAM);
    };
    if (!cull || !cull->getState() || std::ranges::any_of(_list, dropsPrograms)) return;
    for (const osg::ref_ptr<osg::StateSet>& pass : _list)
        if (isLinePass(*pass))
            keepMovingPrograms(*cull->getCurrentStateGraph()->find_or_insert(pass.get()),
                               cull->getState()->getContextID());
}

bool ShadingTechnique::validate(osg::State& state) const
{
    return state.getShaderCompositionEnabled() && state.getPipeline().composesByDefault();
}

osg::ShaderAttribute& forceMode(osg::StateSet& pass, const ModeRecipe& recipe)
{
    auto* attribute = new osg::ShaderAttribute(sharedMode(recipe));
    pass.setAttribute(attribute, forcedOn);
    return *attribute;
}

void forceComposedShaders(osg::StateSet& pass) { pass.setAttribute(new osg::Program, forcedOn); }

void forceBehindLines(osg::StateSet& pass)
{
    // Not the offset for lines, which would take those of an effect further down along.
    pass.setAttribute(new osg::PolygonOffset(1, 1), forcedOn);
    pass.setMode(GL_POLYGON_OFFSET_FILL, forcedOn);
}

void forceUnitOff(osg::StateSet& pass, int unit)
{
    for (const GLenum target : {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_CUBE_MAP})
        pass.setTextureMode(unit, target, forcedOff);
}

void forceUnitAside(osg::StateSet& pass, int unit)
{
    auto* unchanged = new osg::TexEnvCombine;
    unchanged->setCombine_RGB(osg::TexEnvCombine::REPLACE);
    unchanged->setSource0_RGB(osg::TexEnvCombine::PREVIOUS);
    unchanged->setCombine_Alpha(osg::TexEnvCombine::REPLACE);
    unchanged->setSource0_Alpha(osg::TexEnvCombine::PREVIOUS);
    pass.setTextureAttribute(unit, unchanged, forcedOn);
}

void forceUnitAsMap(osg::StateSet& pass, int unit)
{
    forceUnitOff(pass, unit);
    pass.setTextureMode(unit, GL_TEXTURE_2D, forcedOn);
    forceUnitAside(pass, unit);
}

bool checkLight(const Effect& effect, int number)
{
    return checkRange(effect, "light", number, osg::pipeline::maxLights);
}

bool checkUnit(const Effect& effect, int unit) { return checkRange(effect, "texture unit", unit, unitCount); }
} // namespace osgFX
