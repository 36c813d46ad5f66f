// The classes of osgFX in the legacy .osg format.
#include "osgDB/dotosg/Record.h"

#include <osgFX/AnisotropicLighting>
#include <osgFX/BumpMapping>
#include <osgFX/Cartoon>
#include <osgFX/MultiTextureControl>
#include <osgFX/Outline>
#include <osgFX/Scribe>
#include <osgFX/SpecularHighlights>

/// The symbol that USE_DOTOSGWRAPPER_LIBRARY(osgFX) refers to.
extern "C" void dotosgwrapper_library_osgFX() {}

#define EFFECT(Class) RECORD(osgFX, Class, "Object Node Group osgFX::Effect osgFX::" #Class)

namespace osgDB::dotosg
{

namespace
{

const Names selections = NAMES(osgFX::Effect::TechniqueSelection, AUTO_DETECT);

ABSTRACT(osgFX, Effect)
{
    FIELD("enabled", Enabled);
    if (int selected = self.getSelectedTechnique(); io.field("selectedTechnique", {named(selected, selections)}))
        self.selectTechnique(selected);
}

EFFECT(Outline)
{
    FIELD("outlineWidth", Width);
    FIELD("outlineColor", Color);
}

EFFECT(Scribe)
{
    FIELD("wireframeColor", WireframeColor);
    FIELD("wireframeLineWidth", WireframeLineWidth);
}

EFFECT(Cartoon)
{
    FIELD("lightNumber", LightNumber);
    FIELD("outlineColor", OutlineColor);
    FIELD("outlineLineWidth", OutlineLineWidth);
}

EFFECT(SpecularHighlights)
{
    FIELD("lightNumber", LightNumber);
    FIELD("textureUnit", TextureUnit);
    FIELD("specularColor", SpecularColor);
    FIELD("specularExponent", SpecularExponent);
}

EFFECT(AnisotropicLighting)
{
    FIELD("lightNumber", LightNumber);
    const osg::Image* map = self.getLightingMap();
    std::string name = io.writing() && map ? io.out().getFileNameForOutput(map->getFileName()) : "";
    LOST(name.empty() && !self.hasDefaultLightingMap(), "a lighting map that has no file name");
    if ((io.writing() && name.empty()) || !io.field("lightingMapFileName", {name})) return;

    if (const osg::ref_ptr<osg::Image> read = io.in().readImage(name)) return self.setLightingMap(read.get());
    io.warn("the lighting map " + inQuotes(name) + " cannot be loaded, so the built-in one stands in");
    self.getLightingMap()->setFileName(name);
}

/// Only their order tells the textures apart, so a blank one keeps the place of a diffuse texture that is missing.
void overrideTextures(Fields& io, osgFX::BumpMapping& self)
{
    if (io.writing())
    {
        const osg::ref_ptr<osg::Texture2D> blank = self.getOverrideNormalMapTexture() ? new osg::Texture2D : nullptr;
        io.object(self.getOverrideDiffuseTexture() ? self.getOverrideDiffuseTexture() : blank.get());
        io.object(self.getOverrideNormalMapTexture());
    }
    while (const osg::ref_ptr<osg::Texture2D> read = io.object<osg::Texture2D>())
    {
        if (!self.getOverrideDiffuseTexture())
        {
            self.setOverrideDiffuseTexture(read.get());
            continue;
        }
        self.setOverrideNormalMapTexture(read.get());
        const osg::ref_ptr<osg::Texture2D> blank = new osg::Texture2D;
        if (self.getOverrideDiffuseTexture()->compare(*blank) == 0) self.setOverrideDiffuseTexture(nullptr);
    }
}

EFFECT(BumpMapping)
{
    FIELD("lightNumber", LightNumber);
    FIELD("diffuseUnit", DiffuseTextureUnit);
    FIELD("normalMapUnit", NormalMapTextureUnit);
    overrideTextures(io, self);
}

RECORD(osgFX, MultiTextureControl, "Object Node osgFX::MultiTextureControl Group")
{
    LOST(!self.getUseTexEnvCombine() || !self.getUseTextureWeightsUniform(), "how texture weights are used");
    // The weights change the node's StateSet, which may come after them.
    if (io.list("TextureWeights", io.Counted, self.getTextureWeights()->asVector()) && self.getNumTextureWeights() > 0)
        io.later("TextureWeights", [&self](Fields&) { self.setTextureWeights(self.getTextureWeights()); });
}

} // namespace

} // namespace osgDB::dotosg
