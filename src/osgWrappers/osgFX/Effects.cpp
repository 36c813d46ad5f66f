// The classes of osgFX, which are registered when the plugin is loaded.
#include "osgWrappers/table/Table.h"

#include <osgDB/ReadFile>
#include <osgFX/AnisotropicLighting>
#include <osgFX/BumpMapping>
#include <osgFX/Cartoon>
#include <osgFX/MultiTextureControl>
#include <osgFX/Outline>
#include <osgFX/Scribe>
#include <osgFX/SpecularHighlights>

/// The symbol that USE_SERIALIZER_WRAPPER_LIBRARY(osgFX) refers to.
extern "C" void wrapper_serializer_library_osgFX() {}

#define EFFECT(NAME) OSG_TABLE(osgFX::NAME, "osgFX::" #NAME, "Node Group osgFX::Effect", create<C>)

namespace wrappers
{
namespace
{
/// The format holds only the name of the map's file.
bool hasStorableMap(const osg::Object& object)
{
    const auto& effect = as<osgFX::AnisotropicLighting>(object);
    const osg::Image* map = effect.getLightingMap();
    if (map && !map->getFileName().empty()) return true;
    if (!effect.hasDefaultLightingMap())
        OSG_WARN << "The lighting map of osgFX::AnisotropicLighting \"" << effect.getName()
                 << "\" is not written: this "
                 << "format holds only a map's file name, and it has none." << std::endl;
    return false;
}

void transferLightingMap(Transfer& io, osg::Object& object)
{
    auto& effect = as<osgFX::AnisotropicLighting>(object);
    const std::string name = io.text(effect.getLightingMap() ? effect.getLightingMap()->getFileName() : std::string());
    io.endLine();
    if (!io.apply()) return;
    if (const osg::ref_ptr<osg::Image> map = osgDB::readRefImageFile(name, io.in().getOptions()))
        return effect.setLightingMap(map.get());
    OSG_WARN << "The lighting map \"" << name << "\" cannot be loaded, so the built-in one stands in." << std::endl;
    effect.getLightingMap()->setFileName(name);
}

void describeEffects(Library& library)
{
    OSG_TABLE(osgFX::Effect, "osgFX::Effect", "Node Group", nullptr)
    {
        VALUE(bool, Enabled);
        table.custom(
            "SelectedTechnique", [](const C& effect) { return effect.getSelectedTechnique() != C::AUTO_DETECT; },
            [](Transfer& io, C& effect) {
                const int selected = io.last(effect.getSelectedTechnique());
                if (io.apply()) effect.selectTechnique(selected);
            });
    }
    EFFECT(AnisotropicLighting)
    {
        VALUE(int, LightNumber);
        table.layout("LightingMap", hasStorableMap, transferLightingMap);
    }
    EFFECT(BumpMapping)
    {
        VALUE(int, LightNumber);
        VALUE(int, DiffuseTextureUnit);
        VALUE(int, NormalMapTextureUnit);
        OBJECT(OverrideDiffuseTexture);
        OBJECT(OverrideNormalMapTexture);
    }
    EFFECT(Cartoon)
    {
        VALUE(osg::Vec4f, OutlineColor);
        VALUE(float, OutlineLineWidth);
        VALUE(int, LightNumber);
    }
    EFFECT(Outline)
    {
        VALUE(float, Width);
        VALUE(osg::Vec4f, Color);
    }
    EFFECT(Scribe)
    {
        VALUE(osg::Vec4f, WireframeColor);
        VALUE(float, WireframeLineWidth);
    }
    EFFECT(SpecularHighlights)
    {
        VALUE(int, LightNumber);
        VALUE(int, TextureUnit);
        VALUE(osg::Vec4f, SpecularColor);
        VALUE(float, SpecularExponent);
    }
}

void transferWeightList(Transfer& io, osgFX::MultiTextureControl& control)
{
    const osg::ref_ptr<osg::FloatArray> weights = new osg::FloatArray;
    for (const unsigned int unit : io.block(control.getNumTextureWeights()))
        weights->push_back(io.last(control.getTextureWeight(unit)));
    if (io.apply()) control.setTextureWeights(weights.get());
}

void describeMultiTextureControl(Library& library)
{
    OSG_TABLE(osgFX::MultiTextureControl, "osgFX::MultiTextureControl", "Node Group", create<C>)
    {
        table.custom(
            "TextureWeights", [](const C& control) { return control.getNumTextureWeights() > 0; },
            [](Transfer& io, C& control) { transferWeightList(io, control); });
        table.until(115);
        table.since(116);
        OBJECT(TextureWeights);
        VALUE(bool, UseTexEnvCombine);
        VALUE(bool, UseTextureWeightsUniform);
    }
}

const struct FxLibrary : Library
{
    FxLibrary()
    {
        describeEffects(*this);
        describeMultiTextureControl(*this);
        publish();
    }
} fxLibrary;
} // namespace
} // namespace wrappers
