#pragma once

#include <osgText/TextBase>

#include <functional>

namespace osgText
{
struct PlacedGlyph
{
    GlyphMetrics* glyph;
    osg::Vec2 corner; ///< the lower left one of its box
    osg::Vec2 size;
};

struct TextLayout
{
    std::vector<PlacedGlyph> glyphs;
    osg::BoundingBox box;
    unsigned int lineCount = 0; ///< for vertical text, the rows of the longest column
};

using GlyphSource = std::function<GlyphMetrics*(unsigned int charcode)>;

/// The width and height of the em square.
inline osg::Vec2 emSizeOf(const TextBase& text)
{
    return {text.getCharacterHeight() / text.getCharacterAspectRatio(), text.getCharacterHeight()};
}

/// 0 for the left alignments, 0.5 for the centred ones and 1 for the right ones.
float horizontalShare(TextBase::AlignmentType alignment);

/// 0 for the top alignments and those on a base line, 0.5 for the centred ones and 1 for the bottom ones.
inline float verticalShare(TextBase::AlignmentType alignment)
{
    return alignment < TextBase::LEFT_BASE_LINE ? 0.5f * static_cast<float>(alignment % 3) : 0;
}

/// Breaks the text into lines, and aligns them with each other.
TextLayout layOut(const TextBase& text, Font& font, const GlyphSource& glyphFor);
} // namespace osgText
