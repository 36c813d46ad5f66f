#include <osgText/Glyph>

#include <osgText/Font>

#include <mutex>

namespace osgText
{
Glyph::Glyph(Font* font, unsigned int glyphCode) : GlyphMetrics(font, glyphCode) {}

Glyph::~Glyph() = default;

void Glyph::setTextureInfo(ShaderTechnique technique, TextureInfo* info)
{
    const std::lock_guard lock(_textureInfoListMutex);
    if (technique >= _textureInfoList.size()) _textureInfoList.resize(technique + 1);
    _textureInfoList[technique] = info;
}

const Glyph::TextureInfo* Glyph::getTextureInfo(ShaderTechnique technique) const
{
    const std::lock_guard lock(_textureInfoListMutex);
    return technique < _textureInfoList.size() ? _textureInfoList[technique].get() : nullptr;
}

Glyph::TextureInfo* Glyph::getOrCreateTextureInfo(ShaderTechnique technique)
{
    // The glyph's lock is not held meanwhile, because the font takes its own first.
    if (!getTextureInfo(technique) && _font) _font->assignGlyphToGlyphTexture(this, technique);
    return const_cast<TextureInfo*>(getTextureInfo(technique));
}

Glyph3D::Glyph3D(Font* font, unsigned int glyphCode) : GlyphMetrics(font, glyphCode) {}

Glyph3D::~Glyph3D() = default;

GlyphGeometry* Glyph3D::getGlyphGeometry(const Style* style)
{
    const std::lock_guard lock(_glyphGeometriesMutex);
    for (const osg::ref_ptr<GlyphGeometry>& solid : _glyphGeometries)
        if (solid->match(style)) return solid.get();
    GlyphGeometry* solid = _glyphGeometries.emplace_back(new GlyphGeometry).get();
    solid->setup(this, style);
    return solid;
}
} // namespace osgText
