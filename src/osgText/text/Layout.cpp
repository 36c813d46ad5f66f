#include "Layout.h"

#include <algorithm>

namespace osgText
{
namespace
{
/// Distances along a line are measured in the direction of writing, whichever that is.
class Typesetter
{
public:
    Typesetter(const TextBase& text, Font& font, const GlyphSource& glyphFor)
        : _text(text), _font(font), _glyphFor(glyphFor), _em(emSizeOf(text)),
          _vertical(text.getLayout() == TextBase::VERTICAL)
    {}

    TextLayout run()
    {
        const String& string = _text.getText();
        const float step = (_vertical ? _em.x() : _em.y()) * (1 + _text.getLineSpacing());
        const float limit = _vertical ? _text.getMaximumWidth() : _text.getMaximumHeight();
        _result.glyphs.reserve(string.size());

        auto next = string.begin();
        for (unsigned int line = 0; next != string.end() && (limit <= 0 || line * step <= limit); ++line)
        {
            next = fillLine(next, string.end());
            placeLine(line * step);
            _result.lineCount = _vertical ? std::max<unsigned int>(_result.lineCount, _line.size()) : line + 1;
        }
        return std::move(_result);
    }

private:
    using Position = String::const_iterator;

    struct Item
    {
        GlyphMetrics* glyph;
        Position source;
        float start, end;
        float rise; ///< from kerning
    };

    /// Gathers a line, and gives the start of the next.
    Position fillLine(Position at, Position end)
    {
        const float limit = _vertical ? _text.getMaximumHeight() : _text.getMaximumWidth();
        _line.clear();
        for (; at != end && *at != '\n'; ++at)
        {
            GlyphMetrics* glyph = *at == '\r' ? nullptr : _glyphFor(*at);
            if (!glyph) continue;
            const Item item = itemAfterLine(*glyph, at);
            const float extent = _vertical ? glyph->getHeight() * _em.y() : glyph->getWidth() * _em.x();
            const bool overflows = limit > 0 && item.start + extent > limit;
            // A line takes one character however narrow it is, so that none is lost. One hyphen may overhang it.
            if (overflows && !_line.empty() && (*at != '-' || item.start > limit)) return wrap(at, end);
            _line.push_back(item);
        }
        return at == end ? end : at + 1;
    }

    Item itemAfterLine(GlyphMetrics& glyph, Position source) const
    {
        Item item{&glyph, source, _line.empty() ? 0 : _line.back().end, 0, 0};
        if (!_line.empty() && !_vertical && _text.getKerningType() != KERNING_NONE)
        {
            const osg::Vec2 kerning = _font.getKerning({_text.getFontWidth(), _text.getFontHeight()},
                                                       *_line.back().source, *source, _text.getKerningType());
            item.start += kerning.x() * _em.x();
            item.rise = _line.back().rise + kerning.y() * _em.y();
        }
        item.end =
            item.start + (_vertical ? glyph.getVerticalAdvance() * _em.y() : glyph.getHorizontalAdvance() * _em.x());
        return item;
    }

    /// Ends the line at its last space or hyphen, if the character that does not fit is in a word. Spaces there vanish.
    Position wrap(Position overflow, Position end)
    {
        const auto allowsBreak = [](const Item& item) { return *item.source == ' ' || *item.source == '-'; };
        const auto last = std::find_if(_line.rbegin(), _line.rend(), allowsBreak);
        if (*overflow != ' ' && last != _line.rend())
        {
            overflow = last->source + 1;
            _line.erase(last.base(), _line.end());
        }
        while (!_line.empty() && *_line.back().source == ' ') _line.pop_back();
        while (overflow != end && (*overflow == ' ' || *overflow == '\r')) ++overflow;
        return overflow != end && *overflow == '\n' ? overflow + 1 : overflow;
    }

    osg::Vec2 penFor(const Item& item, float across) const
    {
        const float length = _line.back().end;
        if (_vertical) return {across, length * verticalShare(_text.getAlignment()) - item.start};
        const float fromLeft = _text.getLayout() == TextBase::RIGHT_TO_LEFT ? length - item.end : item.start;
        return {fromLeft - length * horizontalShare(_text.getAlignment()), item.rise - across};
    }

    void placeLine(float across)
    {
        for (const Item& item : _line)
        {
            const GlyphMetrics& glyph = *item.glyph;
            const osg::Vec2 pen = penFor(item, across);
            const osg::Vec2 bearing = _vertical ? glyph.getVerticalBearing() : glyph.getHorizontalBearing();
            const osg::Vec2 corner = pen + osg::componentMultiply(bearing, _em);
            const osg::Vec2 size(glyph.getWidth() * _em.x(), glyph.getHeight() * _em.y());
            _result.glyphs.push_back({item.glyph, corner, size});
            _result.box.expandBy(osg::Vec3(corner, 0));
            _result.box.expandBy(osg::Vec3(corner + size, 0));
        }
    }

    const TextBase& _text;
    Font& _font;
    const GlyphSource& _glyphFor;
    const osg::Vec2 _em;
    const bool _vertical;
    std::vector<Item> _line;
    TextLayout _result;
};
} // namespace

float horizontalShare(TextBase::AlignmentType alignment)
{
    const int column = alignment < TextBase::LEFT_BASE_LINE ? alignment / 3 : alignment % 3;
    return 0.5f * static_cast<float>(column);
}

TextLayout layOut(const TextBase& text, Font& font, const GlyphSource& glyphFor)
{
    return Typesetter(text, font, glyphFor).run();
}
} // namespace osgText
