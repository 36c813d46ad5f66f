// Extrudes the outline of a glyph into a solid.
#include <osgText/Glyph>

#include "Contours.h"

namespace osgText
{
namespace
{
/// Edges that turn by less than about 30 degrees are shaded as one curve.
constexpr float smoothCosine = 0.86f;

/// The unit vector to the right of the way from a to b.
osg::Vec2 rightOf(const osg::Vec2& a, const osg::Vec2& b)
{
    osg::Vec2 right(b.y() - a.y(), a.x() - b.x());
    right.normalize();
    return right;
}

/// The normal of an edge where it meets a neighbour.
osg::Vec2 normalAtJoint(const osg::Vec2& own, const osg::Vec2& neighbour, bool alwaysSmooth = false)
{
    osg::Vec2 normal = alwaysSmooth || own * neighbour > smoothCosine ? own + neighbour : own;
    normal.normalize();
    return normal;
}

struct WallCorner
{
    osg::Vec2 position;
    osg::Vec2 inward; ///< moves both edges in by one unit
    osg::Vec2 normalBefore, normalAfter;
};

std::vector<WallCorner> cornersOf(const Contour& contour, bool smoothConcave)
{
    std::vector<WallCorner> corners;
    const std::size_t count = contour.size();
    for (std::size_t i = 0; i < count; ++i)
    {
        const osg::Vec2 before = rightOf(contour[(i + count - 1) % count], contour[i]);
        const osg::Vec2 after = rightOf(contour[i], contour[(i + 1) % count]);
        const bool smooth = smoothConcave && before.x() * after.y() < before.y() * after.x();
        // The floor keeps the mitre of a very sharp corner from shooting through the glyph.
        const osg::Vec2 inward = -(before + after) / std::max(1 + before * after, 0.25f);
        corners.push_back(
            {contour[i], inward, normalAtJoint(before, after, smooth), normalAtJoint(after, before, smooth)});
    }
    return corners;
}

/// The wall in section, from front to back: x is the depth, and y how far it is inset.
std::vector<osg::Vec2> sectionOf(const Bevel* bevel, float depth)
{
    if (!bevel || bevel->getVertices().size() < 2) return {{0, 0}, {depth, 0}};
    std::vector<osg::Vec2> section;
    for (const osg::Vec2& point : bevel->getVertices())
        section.emplace_back(point.x() * depth, (1 - point.y()) * bevel->getBevelThickness());
    return section;
}

std::vector<Contour> contoursOf(const Glyph3D& glyph)
{
    std::vector<Contour> contours;
    const osg::Vec3Array* points = glyph.getRawVertexArray();
    for (const osg::ref_ptr<osg::PrimitiveSet>& set : glyph.getRawFacePrimitiveSetList())
    {
        Contour& contour = contours.emplace_back();
        for (unsigned int i = 0; points && i < set->getNumIndices(); ++i)
            if (const unsigned int index = set->index(i); index < points->size())
                contour.emplace_back((*points)[index].x(), (*points)[index].y());
    }
    return contours;
}

struct SolidBuilder
{
    osg::Vec3Array& vertices;
    osg::Vec3Array& normals;
    std::vector<osg::Vec2> section;

    unsigned int addVertex(const osg::Vec2& position, float depth, const osg::Vec3& normal)
    {
        vertices.push_back(osg::Vec3(position, -depth));
        normals.push_back(normal);
        return static_cast<unsigned int>(vertices.size() - 1);
    }

    /// Facing is 1 for the front and -1 for the back.
    void addFace(const std::vector<std::vector<WallCorner>>& walls, float facing, osg::DrawElementsUInt& triangles)
    {
        const osg::Vec2 edge = facing > 0 ? section.front() : section.back();
        std::vector<Contour> outline;
        for (const std::vector<WallCorner>& wall : walls)
        {
            Contour& contour = outline.emplace_back();
            for (const WallCorner& corner : wall) contour.push_back(corner.position + corner.inward * edge.y());
        }
        std::vector<osg::Vec2> corners = trianglesInside(outline);
        if (facing < 0) std::reverse(corners.begin(), corners.end());
        for (const osg::Vec2& corner : corners) triangles.push_back(addVertex(corner, edge.x(), {0, 0, facing}));
    }

    /// The strip of wall that lies between two points of the section.
    void addBand(const std::vector<WallCorner>& wall, std::size_t band, osg::DrawElementsUInt& triangles)
    {
        const auto slopeOf = [this](std::size_t i) { return rightOf(section[i], section[i + 1]); };
        const osg::Vec2 slopes[2] = {normalAtJoint(slopeOf(band), slopeOf(band > 0 ? band - 1 : band)),
                                     normalAtJoint(slopeOf(band), slopeOf(std::min(band + 1, section.size() - 2)))};
        const auto addEnd = [&](const WallCorner& corner, const osg::Vec2& outward) {
            for (const int side : {0, 1})
                addVertex(corner.position + corner.inward * section[band + side].y(), section[band + side].x(),
                          osg::Vec3(outward * -slopes[side].y(), -slopes[side].x()));
        };
        for (std::size_t i = 0; i < wall.size(); ++i)
        {
            const auto first = static_cast<unsigned int>(vertices.size());
            const WallCorner& next = wall[(i + 1) % wall.size()];
            addEnd(wall[i], wall[i].normalAfter);
            addEnd(next, next.normalBefore);
            for (const unsigned int corner : {0, 1, 2, 2, 1, 3}) triangles.push_back(first + corner);
        }
    }
};
} // namespace

GlyphGeometry::GlyphGeometry() = default;

bool GlyphGeometry::match(const Style* style) const { return style && _style ? *style == *_style : !style && !_style; }

void GlyphGeometry::setup(const Glyph3D* glyph, const Style* style)
{
    // A copy, so that a later edit of the style no longer matches.
    _style = style ? new Style(*style, osg::CopyOp::DEEP_COPY_ALL) : nullptr;
    const Bevel* bevel = style ? style->getBevel() : nullptr;

    std::vector<std::vector<WallCorner>> walls;
    for (const Contour& contour : boundaryOf(glyph ? contoursOf(*glyph) : std::vector<Contour>()))
        walls.push_back(cornersOf(contour, bevel && bevel->getSmoothConcaveJunctions()));

    _vertices = new osg::Vec3Array;
    _normals = new osg::Vec3Array;
    _geometry = new osg::Geometry;
    const auto newPart = [this](osg::Geometry::PrimitiveSetList& list) -> osg::DrawElementsUInt& {
        auto* triangles = new osg::DrawElementsUInt(GL_TRIANGLES);
        list.assign(1, triangles);
        _geometry->addPrimitiveSet(triangles);
        return *triangles;
    };

    SolidBuilder builder{*_vertices, *_normals, sectionOf(bevel, style ? style->getThicknessRatio() : 0.1f)};
    builder.addFace(walls, 1, newPart(_frontPrimitiveSetList));
    osg::DrawElementsUInt& sides = newPart(_wallPrimitiveSetList);
    for (const std::vector<WallCorner>& wall : walls)
        for (std::size_t band = 0; band + 1 < builder.section.size(); ++band) builder.addBand(wall, band, sides);
    builder.addFace(walls, -1, newPart(_backPrimitiveSetList));

    _geometry->setVertexArray(_vertices.get());
    _geometry->setNormalArray(_normals.get(), osg::Array::BIND_PER_VERTEX);
    _geode = new osg::Geode;
    _geode->addDrawable(_geometry.get());
}
} // namespace osgText
