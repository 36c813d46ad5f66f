#include "FreeTypeFont.h"

#include "osg/util/WarnOnce.h"

#include FT_BITMAP_H
#include FT_OUTLINE_H

#include <algorithm>

namespace osgPlugins
{
namespace
{
/// Keeps a glyph, with its margins, inside the 2048 texels that every OpenGL ES 3.0 texture may have.
constexpr unsigned int finestResolution = 1024;

/// Turns FreeType's curves into the contours of a Glyph3D.
struct OutlineFlattener
{
    osgText::Glyph3D& glyph;
    float unit;
    unsigned int samples;

    osg::Vec3Array& points() { return *glyph.getRawVertexArray(); }
    osg::Vec3 scaled(const FT_Vector* point) const { return {point->x * unit, point->y * unit, 0}; }

    void add(const osg::Vec3& point)
    {
        glyph.getRawFacePrimitiveSetList().back()->getDrawElements()->addElement(points().size());
        points().push_back(point);
    }

    /// A Bezier curve from the last point, by de Casteljau's construction.
    int addCurve(std::initializer_list<const FT_Vector*> controls)
    {
        const osg::Vec3 start = points().back();
        const unsigned int steps = controls.size() == 1 ? 1 : samples;
        for (unsigned int step = 1; step <= steps; ++step)
        {
            const float t = static_cast<float>(step) / steps;
            osg::Vec3 hull[4] = {start};
            std::transform(controls.begin(), controls.end(), hull + 1, [this](auto* point) { return scaled(point); });
            for (std::size_t order = controls.size(); order > 0; --order)
                for (std::size_t i = 0; i < order; ++i) hull[i] = hull[i] * (1 - t) + hull[i + 1] * t;
            add(hull[0]);
        }
        return 0;
    }

    bool flatten(FT_Outline& outline)
    {
        using Point = const FT_Vector*;
        static constexpr auto self = [](void* user) { return static_cast<OutlineFlattener*>(user); };
        FT_Outline_Funcs steps = {};
        steps.move_to = [](Point to, void* user) {
            self(user)->glyph.getRawFacePrimitiveSetList().emplace_back(new osg::DrawElementsUInt(GL_POLYGON));
            self(user)->add(self(user)->scaled(to));
            return 0;
        };
        steps.line_to = [](Point to, void* user) { return self(user)->addCurve({to}); };
        steps.conic_to = [](Point a, Point to, void* user) { return self(user)->addCurve({a, to}); };
        steps.cubic_to = [](Point a, Point b, Point to, void* user) { return self(user)->addCurve({a, b, to}); };
        return FT_Outline_Decompose(&outline, &steps, this) == 0;
    }
};

/// FreeType's rows run downwards, and may have fewer than 256 levels.
void copyBitmap(const FT_Bitmap& bitmap, osg::Image& image)
{
    if (bitmap.width == 0 || bitmap.rows == 0) return;
    image.allocateImage(bitmap.width, bitmap.rows, 1, GL_ALPHA, GL_UNSIGNED_BYTE);
    const int brightest = std::max(bitmap.num_grays - 1, 1);
    for (int y = 0; y < image.t(); ++y)
    {
        const unsigned char* row = bitmap.buffer + std::abs(bitmap.pitch) * (bitmap.pitch > 0 ? image.t() - 1 - y : y);
        for (int x = 0; x < image.s(); ++x) *image.data(x, y) = static_cast<unsigned char>(row[x] * 255 / brightest);
    }
}
} // namespace

FreeTypeFont::FreeTypeFont(std::string bytes, std::string fileName, bool monochrome)
    : _bytes(std::move(bytes)), _fileName(std::move(fileName)), _monochrome(monochrome)
{}

// The library takes its face with it.
FreeTypeFont::~FreeTypeFont() { FT_Done_FreeType(_library); }

std::string FreeTypeFont::open(long faceIndex)
{
    if (FT_Init_FreeType(&_library) != 0) return "FreeType could not start";
    const FT_Error error = FT_New_Memory_Face(_library, reinterpret_cast<const FT_Byte*>(_bytes.data()),
                                              static_cast<FT_Long>(_bytes.size()), faceIndex, &_face);
    if (error == FT_Err_Unknown_File_Format) return "it is not in a font format that FreeType knows";
    if (error != 0)
        return "it is damaged or has no face " + std::to_string(faceIndex) + " (FreeType error " +
               std::to_string(error) + ")";
    // FreeType chooses only a Unicode map by itself.
    if (!_face->charmap && _face->num_charmaps > 0) FT_Set_Charmap(_face, _face->charmaps[0]);
    return {};
}

bool FreeTypeFont::setResolution(const osgText::FontResolution& resolution)
{
    if (resolution == _requested && _unit > 0) return true;
    // As in FreeType, a dimension of 0 is the same as the other.
    double width = std::max(resolution.first ? resolution.first : resolution.second, 1u);
    double height = resolution.second ? resolution.second : width;
    const double shrink = std::min(1.0, finestResolution / std::max(width, height));
    width = std::ceil(width * shrink);
    height = std::ceil(height * shrink);

    const FT_Error error = FT_IS_SCALABLE(_face) ? FT_Set_Pixel_Sizes(_face, FT_UInt(width), FT_UInt(height))
                                                 : FT_Select_Size(_face, _face->num_fixed_sizes - 1);
    _requested = resolution;
    _unit = error == 0 && _face->size->metrics.y_ppem > 0 ? 1.0f / (64.0f * _face->size->metrics.y_ppem) : 0;
    return _unit > 0;
}

FT_UInt FreeTypeFont::indexOf(unsigned int charcode) const
{
    const FT_UInt index = FT_Get_Char_Index(_face, charcode);
    // Symbol fonts keep their characters in the private use area.
    const bool isSymbol = _face->charmap && _face->charmap->encoding == FT_ENCODING_MS_SYMBOL;
    return index == 0 && isSymbol ? FT_Get_Char_Index(_face, charcode | 0xF000) : index;
}

bool FreeTypeFont::load(const osgText::FontResolution& resolution, unsigned int charcode, FT_Int32 flags)
{
    if (setResolution(resolution) && FT_Load_Glyph(_face, indexOf(charcode), flags) == 0) return true;
    osg::warnOnce("The font \"" + _fileName + "\" cannot draw the character " + std::to_string(charcode));
    return false;
}

/// The glyph's height must be set already.
void FreeTypeFont::copyMetrics(osgText::GlyphMetrics& glyph) const
{
    const FT_Glyph_Metrics& metrics = _face->glyph->metrics;
    const float height = glyph.getHeight();
    glyph.setHorizontalBearing({metrics.horiBearingX * _unit, metrics.horiBearingY * _unit - height});
    glyph.setHorizontalAdvance(metrics.horiAdvance * _unit);
    glyph.setVerticalBearing({metrics.vertBearingX * _unit, metrics.vertBearingY * _unit - height});
    glyph.setVerticalAdvance(metrics.vertAdvance * _unit);
}

osgText::Glyph* FreeTypeFont::getGlyph(const osgText::FontResolution& resolution, unsigned int charcode)
{
    const FT_Int32 flags =
        FT_LOAD_RENDER | (FT_IS_SCALABLE(_face) ? FT_LOAD_NO_BITMAP : 0) | (_monochrome ? FT_LOAD_MONOCHROME : 0);
    if (!load(resolution, charcode, flags)) return nullptr;

    auto* glyph = new osgText::Glyph(_facade, charcode);
    FT_Bitmap bytes;
    FT_Bitmap_Init(&bytes);
    if (FT_Bitmap_Convert(_library, &_face->glyph->bitmap, &bytes, 1) == 0) copyBitmap(bytes, *glyph);
    FT_Bitmap_Done(_library, &bytes);

    glyph->setFontResolution({_face->size->metrics.x_ppem, _face->size->metrics.y_ppem});
    glyph->setWidth(glyph->s() * 64 * _unit);
    glyph->setHeight(glyph->t() * 64 * _unit);
    copyMetrics(*glyph);
    return glyph;
}

osgText::Glyph3D* FreeTypeFont::getGlyph3D(const osgText::FontResolution& resolution, unsigned int charcode)
{
    if (!load(resolution, charcode, FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING)) return nullptr;

    osg::ref_ptr<osgText::Glyph3D> glyph = new osgText::Glyph3D(_facade, charcode);
    glyph->setRawVertexArray(new osg::Vec3Array);
    OutlineFlattener flattener{*glyph, _unit, std::max(_facade ? _facade->getNumberCurveSamples() : 10, 1u)};
    if (_face->glyph->format != FT_GLYPH_FORMAT_OUTLINE || !flattener.flatten(_face->glyph->outline)) return nullptr;

    const osg::Vec2 size(_face->glyph->metrics.width * _unit, _face->glyph->metrics.height * _unit);
    glyph->setWidth(size.x());
    glyph->setHeight(size.y());
    copyMetrics(*glyph);
    glyph->setBoundingBox(
        {osg::Vec3(glyph->getHorizontalBearing(), 0), osg::Vec3(glyph->getHorizontalBearing() + size, 0)});
    return glyph.release();
}

osg::Vec2 FreeTypeFont::getKerning(const osgText::FontResolution& resolution, unsigned int left, unsigned int right,
                                   osgText::KerningType type)
{
    if (type == osgText::KERNING_NONE || !FT_HAS_KERNING(_face) || !setResolution(resolution)) return {};
    FT_Vector kerning = {};
    FT_Get_Kerning(_face, indexOf(left), indexOf(right),
                   type == osgText::KERNING_DEFAULT ? FT_KERNING_DEFAULT : FT_KERNING_UNFITTED, &kerning);
    return {kerning.x * _unit, kerning.y * _unit};
}

bool FreeTypeFont::getVerticalSize(float& ascender, float& descender) const
{
    if (_face->units_per_EM == 0) return false;
    ascender = static_cast<float>(_face->ascender) / _face->units_per_EM;
    descender = static_cast<float>(_face->descender) / _face->units_per_EM;
    return true;
}
} // namespace osgPlugins
