// The layout and properties of flat text. TextPainter.cpp draws it.
#include <osgText/Text>

#include "Drawing.h"
#include "Layout.h"
#include "TextLook.h"
#include "osg/util/WarnOnce.h"
#include "osgText/fonts/DistanceField.h"

#include <osg/DisplaySettings>
#include <osgDB/FileNameUtils>

namespace osgText
{
namespace
{
/// The order of the four vertices of a character.
enum QuadCorner
{
    TopLeft,
    BottomLeft,
    BottomRight,
    TopRight,
    CornersPerQuad
};

ShaderTechnique defaultTechnique()
{
    const std::string& given = osg::DisplaySettings::instance()->getTextShaderTechnique();
    const std::string name = osgDB::convertToLowerCase(given);
    if (name == "all_features" || name == "all") return ALL_FEATURES;
    if (name == "signed_distance_field" || name == "sdf") return SIGNED_DISTANCE_FIELD;
    if (name == "no_text_shader" || name == "none") return NO_TEXT_SHADER;
    if (!name.empty() && name != "greyscale")
        osg::warnOnce("Ignoring the text shader technique \"" + given + "\": it is not GREYSCALE, SDF, ALL or NONE");
    return GREYSCALE;
}

/// Adds the glyph's rectangle, with as much of its empty surroundings as filtering and effects can reach.
void addWithMargin(Text& text, const PlacedGlyph& placed)
{
    auto& glyph = static_cast<Glyph&>(*placed.glyph);
    const Glyph::TextureInfo* info = glyph.getOrCreateTextureInfo(text.getShaderTechnique());
    if (!info) return;

    const bool hasEffect = text.getBackdropType() == Text::OUTLINE || text.getShaderTechnique() & SIGNED_DISTANCE_FIELD;
    const float texels = hasEffect ? info->texelMargin : filterMargin(glyph.s(), glyph.t());
    const osg::Vec2 share =
        glyph.s() > 0 && glyph.t() > 0 ? osg::Vec2(texels / glyph.s(), texels / glyph.t()) : osg::Vec2();
    const osg::Vec2 margin = osg::componentMultiply(placed.size, share);
    const osg::Vec2 texMargin = osg::componentMultiply(info->maxTexCoord - info->minTexCoord, share);
    text.addGlyphQuad(&glyph, placed.corner - margin, placed.corner + placed.size + margin,
                      info->minTexCoord - texMargin, info->maxTexCoord + texMargin);
}
} // namespace

void Text::GlyphQuads::resizeGLObjectBuffers(unsigned int maxSize) { osg::resizeGLObjectBuffers(_primitives, maxSize); }

void Text::GlyphQuads::releaseGLObjects(osg::State* state) const { osg::releaseGLObjects(_primitives, state); }

Text::Text() : _shaderTechnique(defaultTechnique())
{
    _libraryType = &typeid(Text);
    setStateSet(completeTextStateSet(nullptr));
}

Text::Text(const Text& other, const osg::CopyOp& copyop)
    : TextBase(other, copyop), _shaderTechnique(other._shaderTechnique), _enableDepthWrites(other._enableDepthWrites),
      _backdropType(other._backdropType), _backdropHorizontalOffset(other._backdropHorizontalOffset),
      _backdropVerticalOffset(other._backdropVerticalOffset), _backdropColor(other._backdropColor),
      _colorGradientMode(other._colorGradientMode), _colorGradientTopLeft(other._colorGradientTopLeft),
      _colorGradientBottomLeft(other._colorGradientBottomLeft),
      _colorGradientBottomRight(other._colorGradientBottomRight), _colorGradientTopRight(other._colorGradientTopRight)
{
    _libraryType = &typeid(Text);
    Text::computeGlyphRepresentation();
}

Text::~Text() = default;

osg::StateSet* Text::createStateSet() { return completeTextStateSet(getStateSet()); }

void Text::setShaderTechnique(ShaderTechnique technique)
{
    _shaderTechnique = technique;
    assignStateSet();
    update();
}

void Text::setBackdropType(BackdropType type)
{
    _backdropType = type;
    assignStateSet();
    update();
}

void Text::setBackdropOffset(float horizontal, float vertical)
{
    _backdropHorizontalOffset = horizontal;
    _backdropVerticalOffset = vertical;
    assignStateSet();
    update();
}

void Text::setBackdropColor(const osg::Vec4& color)
{
    _backdropColor = color;
    assignStateSet();
    buildMeshes();
}

void Text::setColorGradientMode(ColorGradientMode mode)
{
    _colorGradientMode = mode;
    computeColorGradients();
    buildMeshes();
}

void Text::setColorGradientCorners(const osg::Vec4& topLeft, const osg::Vec4& bottomLeft, const osg::Vec4& bottomRight,
                                   const osg::Vec4& topRight)
{
    _colorGradientTopLeft = topLeft;
    _colorGradientBottomLeft = bottomLeft;
    _colorGradientBottomRight = bottomRight;
    _colorGradientTopRight = topRight;
    computeColorGradients();
}

void Text::computeGlyphRepresentation()
{
    _coords->clear();
    _texcoords->clear();
    _textureGlyphQuadMap.clear();

    TextLayout layout;
    // Empty text does not load the default font, which most applications go on to replace.
    if (Font* font = _text.empty() ? nullptr : getActiveFont())
        layout = layOut(*this, *font, [&](unsigned int charcode) { return font->getGlyph(_fontSize, charcode); });
    for (const PlacedGlyph& placed : layout.glyphs) addWithMargin(*this, placed);
    _textBB = layout.box;
    // Flat text is aligned by where its pen started, not by its first ink.
    if (_textBB.valid()) _textBB.expandBy(0, 0, 0);
    _lineCount = layout.lineCount;

    computeColorGradients();
    _meshesAreStale = true;
    computePositions();
}

void Text::addGlyphQuad(Glyph* glyph, const osg::Vec2& lowest, const osg::Vec2& highest,
                        const osg::Vec2& lowestTexCoord, const osg::Vec2& highestTexCoord)
{
    const Glyph::TextureInfo* info = glyph ? glyph->getOrCreateTextureInfo(_shaderTechnique) : nullptr;
    if (!info) return;
    GlyphQuads& quads = _textureGlyphQuadMap[info->texture];
    if (!quads._primitives) quads._primitives = new osg::DrawElementsUInt(GL_TRIANGLES);
    quads._glyphs.push_back(glyph);

    const auto first = static_cast<unsigned int>(_coords->size());
    for (const int corner : {TopLeft, BottomLeft, BottomRight, TopRight})
    {
        const bool right = corner >= BottomRight, top = corner == TopLeft || corner == TopRight;
        addCoord(osg::Vec2((right ? highest : lowest).x(), (top ? highest : lowest).y()));
        addTexCoord({(right ? highestTexCoord : lowestTexCoord).x(), (top ? highestTexCoord : lowestTexCoord).y()});
    }
    for (const int corner : {TopLeft, BottomLeft, BottomRight, TopLeft, BottomRight, TopRight})
        quads._primitives->addElement(first + corner);
    _meshesAreStale = true;
}

void Text::computePositionsImplementation()
{
    TextBase::computePositionsImplementation();
    if (_meshesAreStale) buildMeshes();
    if (_backdropType == NONE || !_textBB.valid()) return;

    const osg::Vec3 shift(backdropShift(*this), 0);
    const osg::BoundingBox plain = _textBBWithMargin;
    _textBBWithMargin.expandBy(osg::BoundingBox(plain._min + shift, plain._max + shift));
    if (_backdropType == OUTLINE) _textBBWithMargin.expandBy(osg::BoundingBox(plain._min - shift, plain._max - shift));
}

// Each page has a mesh for the characters, and then one without their gradient for the backdrop.
void Text::buildMeshes()
{
    _meshesAreStale = false;
    _coords->dirty();
    _texcoords->dirty();

    unsigned int slot = FIRST_FREE_MESH;
    const auto build = [&](osg::DrawElements* triangles, osg::Array* colors) {
        osg::Geometry& mesh = *getOrCreateMesh(slot);
        mesh.setVertexArray(_coords.get());
        mesh.setTexCoordArray(0, _texcoords.get());
        mesh.setColorArray(colors);
        triangles->dirty();
        if (mesh.getNumPrimitiveSets() == 0)
            mesh.addPrimitiveSet(triangles);
        else
            mesh.setPrimitiveSet(0, triangles);
    };
    for (const auto& [page, quads] : _textureGlyphQuadMap)
    {
        build(quads._primitives.get(), _colorGradientMode == SOLID ? nullptr : _colorCoords.get());
        ++slot;
        if (_backdropType != NONE) build(quads._primitives.get(), nullptr);
        ++slot;
    }
    // A mesh that is no longer drawn must not keep indices into arrays that have shrunk.
    if (_meshes.size() > slot) _meshes.resize(slot);
    for (slot = FIRST_FREE_MESH + 1; _backdropType == NONE && slot < _meshes.size(); slot += 2) _meshes[slot] = nullptr;

    _inkMode = updateInkMode(*this, _inkMode.get());
}

void Text::computeColorGradients()
{
    _colorCoords->clear();
    _colorCoords->dirty();
    if (_colorGradientMode == SOLID) return;

    osg::BoundingBox all;
    for (const osg::Vec3& coord : *_coords) all.expandBy(coord);
    const auto shareOf = [&](const osg::Vec3& coord, int axis) {
        const float extent = all._max[axis] - all._min[axis];
        return extent > 0 ? (coord[axis] - all._min[axis]) / extent : 0;
    };
    const auto mix = [](const osg::Vec4& a, const osg::Vec4& b, float share) { return a + (b - a) * share; };
    const osg::Vec4 corners[] = {_colorGradientTopLeft, _colorGradientBottomLeft, _colorGradientBottomRight,
                                 _colorGradientTopRight};
    for (const osg::Vec3& coord : *_coords)
    {
        const osg::Vec4 bottom = mix(corners[BottomLeft], corners[BottomRight], shareOf(coord, 0));
        const osg::Vec4 top = mix(corners[TopLeft], corners[TopRight], shareOf(coord, 0));
        _colorCoords->push_back(_colorGradientMode == OVERALL ? mix(bottom, top, shareOf(coord, 1))
                                                              : corners[_colorCoords->size() % CornersPerQuad]);
    }
}

bool Text::computeAverageGlyphWidthAndHeight(float& width, float& height) const
{
    const std::size_t count = _coords->size() / CornersPerQuad;
    osg::Vec3 total;
    for (std::size_t i = 0; i < count; ++i)
        total += (*_coords)[i * CornersPerQuad + TopRight] - (*_coords)[i * CornersPerQuad + BottomLeft];
    width = count > 0 ? total.x() / count : 0;
    height = count > 0 ? total.y() / count : 0;
    return count > 0;
}

bool Text::getCharacterCorners(unsigned int index, osg::Vec3& bottomLeft, osg::Vec3& bottomRight, osg::Vec3& topLeft,
                               osg::Vec3& topRight) const
{
    if (index >= _coords->size() / CornersPerQuad) return false;
    const osg::Vec3* corners = &(*_coords)[index * CornersPerQuad];
    bottomLeft = corners[BottomLeft];
    bottomRight = corners[BottomRight];
    topLeft = corners[TopLeft];
    topRight = corners[TopRight];
    return true;
}

const Text::GlyphQuads* Text::getGlyphQuads(GlyphTexture* texture) const
{
    for (const auto& [page, quads] : _textureGlyphQuadMap)
        if (page == texture) return &quads;
    return nullptr;
}

void Text::accept(ConstAttributeFunctor& functor) const
{
    if (_coords->empty()) return;
    functor.apply(VERTICES, _coords->size(), &_coords->front());
    functor.apply(TEXTURE_COORDS_0, _texcoords->size(), &_texcoords->front());
}

void Text::accept(osg::PrimitiveFunctor& functor) const
{
    if (_coords->empty()) return;
    const std::vector<osg::Vec3> placed = getPlacedCoords();
    functor.setVertexArray(placed.size(), placed.data());
    for (const auto& [page, quads] : _textureGlyphQuadMap) showTriangles(quads._primitives.get(), functor);
}
} // namespace osgText
