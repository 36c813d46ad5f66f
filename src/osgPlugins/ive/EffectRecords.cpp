// The records of osgFX.
#include "Parts.h"

#include <osgFX/AnisotropicLighting>
#include <osgFX/BumpMapping>
#include <osgFX/Cartoon>
#include <osgFX/MultiTextureControl>
#include <osgFX/Outline>
#include <osgFX/Scribe>
#include <osgFX/SpecularHighlights>

namespace ive
{

namespace
{

void effectPart(Transfer& io, osgFX::Effect& self)
{
    io.tag(0x01000002);
    groupPart(io, self);
    FIELD(bool, Enabled);
    if (int selected = self.getSelectedTechnique(); io.field<i32>(selected)) self.selectTechnique(selected);
}

void highlightFields(Transfer& io, osgFX::SpecularHighlights& self)
{
    FIELD(i32, LightNumber);
    FIELD(i32, TextureUnit);
    FIELD(vec4, SpecularColor);
    FIELD(f32, SpecularExponent);
}

void anisotropicFields(Transfer& io, osgFX::AnisotropicLighting& self)
{
    // OpenSceneGraph writes a SpecularHighlights under this tag too.
    if (io.reading() && io.since(29) && io.peekTag() != imageTag && io.peekTag() != imageSequenceTag)
    {
        const osg::ref_ptr<osgFX::SpecularHighlights> highlights = new osgFX::SpecularHighlights(self);
        highlightFields(io, *highlights);
        return io.substitute(*highlights);
    }
    if (const osg::ref_ptr<osg::Image> map = imageSlot(io, self.getLightingMap())) self.setLightingMap(map.get());
    FIELD(i32, LightNumber);
}

/// The record must hold a texture, so a blank one stands for none.
osg::ref_ptr<osg::Texture2D> overrideTexture(Transfer& io, const osg::Texture2D* texture)
{
    const osg::ref_ptr<osg::Texture2D> blank = new osg::Texture2D;
    const osg::ref_ptr<osg::Texture2D> read = io.single(texture ? texture : blank.get());
    return read && read->compare(*blank) != 0 ? read : nullptr;
}

void bumpFields(Transfer& io, osgFX::BumpMapping& self)
{
    FIELD(i32, LightNumber);
    FIELD(i32, DiffuseTextureUnit);
    FIELD(i32, NormalMapTextureUnit);
    if (const auto read = overrideTexture(io, self.getOverrideDiffuseTexture())) self.setOverrideDiffuseTexture(read);
    if (const auto read = overrideTexture(io, self.getOverrideNormalMapTexture()))
        self.setOverrideNormalMapTexture(read);
}

} // namespace

void addEffectRecords(Records& records)
{
    RECORD(0x01000001, osgFX::MultiTextureControl)
    {
        groupPart(io, self);
        io.block(self.getTextureWeights()->asVector());
        if (io.reading() && self.getNumTextureWeights() > 0) self.setTextureWeights(self.getTextureWeights());
        LOST(!self.getUseTexEnvCombine() || !self.getUseTextureWeightsUniform(), "how texture weights are used");
    };
    RECORD(0x01000003, osgFX::AnisotropicLighting)
    {
        effectPart(io, self);
        anisotropicFields(io, self);
    };
    RECORD(0x01000004, osgFX::BumpMapping)
    {
        effectPart(io, self);
        bumpFields(io, self);
    };
    RECORD(0x01000005, osgFX::Cartoon)
    {
        effectPart(io, self);
        FIELD(vec4, OutlineColor);
        FIELD(f32, OutlineLineWidth);
        FIELD(i32, LightNumber);
    };
    RECORD(0x01000006, osgFX::Scribe)
    {
        effectPart(io, self);
        FIELD(vec4, WireframeColor);
        FIELD(f32, WireframeLineWidth);
    };
    // OpenSceneGraph refuses a file that has this record, under either tag.
    RECORD_WHEN(0x01000007, osgFX::SpecularHighlights, !io.surroundings().wantsCompatible())
    {
        effectPart(io, self);
        highlightFields(io, self);
    };
    RECORD(0x20000030, osgFX::Outline)
    {
        effectPart(io, self);
        FIELD(vec4, Color);
        FIELD(f32, Width);
    };
}

} // namespace ive
