#include "Tessellation.h"

#include "Reading.h"
#include "osg/legacy/PrimitiveConversion.h"

#include <osg/ShadeModel>

#include <algorithm>
#include <numeric>
#include <utility>

namespace osgUtil::mesh
{
namespace
{

using Outlines = std::vector<Indices>;

/// Out along the odd vertices and back along the even ones, which keeps the side that the strip faces.
Indices outlineOfStrip(std::span<const Index> strip)
{
    Indices outline;
    for (std::size_t i = 1; i < strip.size(); i += 2) outline.push_back(strip[i]);
    for (std::size_t pair = (strip.size() + 1) / 2; pair-- > 0;) outline.push_back(strip[2 * pair]);
    return outline;
}

void appendOutlines(const Part& part, Tessellator::TessellationType type, Outlines& outlines)
{
    const std::span<const Index> indices = part.indices;
    if (part.mode == GL_TRIANGLES || part.mode == GL_QUADS)
    {
        const std::size_t corners = part.mode == GL_QUADS ? 4 : 3;
        for (std::size_t i = 0; i + corners <= indices.size(); i += corners)
            outlines.emplace_back(&indices[i], &indices[i] + corners);
    }
    else if (part.mode == GL_TRIANGLE_STRIP || part.mode == GL_QUAD_STRIP)
    {
        const std::size_t unused = part.mode == GL_QUAD_STRIP ? indices.size() % 2 : 0;
        Indices& outline = outlines.emplace_back(outlineOfStrip(indices.first(indices.size() - unused)));
        // Among other outlines, OpenSceneGraph counts a strip's winding the other way, and models rely on that.
        if (type == Tessellator::TESS_TYPE_GEOMETRY) std::reverse(outline.begin(), outline.end());
    }
    else
        outlines.push_back(part.indices);
}

/// Whether the triangles from the first corner cover the outline exactly once.
bool isFan(const Positions& corners)
{
    if (corners.size() < 3) return false;
    const auto spanned = [&](std::size_t a, std::size_t b) {
        return (corners[a] - corners[0]) ^ (corners[b] - corners[0]);
    };
    osg::Vec3d normal;
    for (std::size_t i = 2; i < corners.size(); ++i) normal += spanned(i - 1, i);
    for (std::size_t i = 2; i < corners.size(); ++i)
        if (spanned(i - 1, i) * normal <= 0 || spanned(1, i) * normal < 0) return false;
    return true;
}

/// An exposure errs towards flat, which would here spoil smooth colours. This follows each node's first parent.
bool isFlatShaded(const osg::Geometry& geometry)
{
    const osg::StateSet::RefAttributePair* chosen = nullptr;
    for (const osg::Node* node = &geometry; node; node = node->getNumParents() > 0 ? node->getParent(0) : nullptr)
    {
        const osg::StateSet* state = node->getStateSet();
        const auto* found = state ? state->getAttributePair(osg::StateAttribute::SHADEMODEL) : nullptr;
        if (found && (!chosen || ((found->second & osg::StateAttribute::OVERRIDE) &&
                                  !(chosen->second & osg::StateAttribute::PROTECTED))))
            chosen = found;
    }
    const auto* model = chosen ? dynamic_cast<const osg::ShadeModel*>(chosen->first.get()) : nullptr;
    return model && model->getMode() == osg::ShadeModel::FLAT;
}

class ShapeFiller
{
public:
    ShapeFiller(const osg::Geometry& geometry, Exposure exposure, const FillRule& rule)
        : _geometry(geometry), _flat(exposure.provokingVertex && isFlatShaded(geometry)), _rule(rule)
    {}

    /// The result is drawn as `like` was.
    void fill(Outlines outlines, const Part& like)
    {
        Indices vertices;
        for (Indices& outline : outlines)
        {
            vertices.insert(vertices.end(), outline.begin(), outline.end());
            std::iota(outline.begin(), outline.end(), Index(vertices.size() - outline.size()));
        }
        Positions positions = readPositions(_geometry, vertices);
        const bool onePolygon = like.mode == GL_POLYGON && outlines.size() == 1;

        // OpenGL's own split keeps the shading of a polygon that it could draw already.
        if (onePolygon && fillsAnyPolygon() && isFan(positions))
            return osg::legacy::appendAsList(GL_POLYGON, vertices, false, trianglesLike(like));

        Filling filling = fillOutlines(outlines, positions, _rule);
        for (Blend& crossing : filling.crossings)
        {
            translate(crossing.from, vertices);
            vertices.push_back(addVertex(crossing));
        }
        for (Indices& piece : filling.pieces)
        {
            translate(piece, vertices);
            if (_rule.boundaryOnly)
                mesh.parts.push_back(like.with(GL_LINE_LOOP, std::move(piece)));
            else
                addTriangles(piece, like, onePolygon && _flat ? vertices[0] : noIndex);
        }
    }

    Mesh mesh;

private:
    bool fillsAnyPolygon() const
    {
        return _rule.winding <= Tessellator::TESS_WINDING_NONZERO && !_rule.boundaryOnly && _rule.normal.length2() == 0;
    }

    Index addVertex(const Blend& blend)
    {
        mesh.added.push_back(blend);
        return Index(countVertices(_geometry) + mesh.added.size() - 1);
    }

    Indices& trianglesLike(const Part& like)
    {
        const Part* last = mesh.parts.empty() ? nullptr : &mesh.parts.back();
        if (!last || last->isSource || last->mode != GL_TRIANGLES || last->source != like.source)
            mesh.parts.push_back(like.with(GL_TRIANGLES, {}));
        return mesh.parts.back().indices;
    }

    /// If a provoking vertex is given, each triangle ends with it, or with a vertex that is shaded like it.
    void addTriangles(Indices& triangles, const Part& like, Index provoking)
    {
        for (auto first = triangles.begin(); provoking != noIndex && first != triangles.end(); first += 3)
        {
            if (const auto found = std::find(first, first + 3, provoking); found != first + 3)
                std::rotate(first, found + 1, first + 3);
            else
                first[2] = addVertex({.from = {first[2]}, .shadedLike = provoking});
        }
        Indices& list = trianglesLike(like);
        list.insert(list.end(), triangles.begin(), triangles.end());
    }

    const osg::Geometry& _geometry;
    bool _flat;
    const FillRule& _rule;
};

bool isOutlines(const osg::PrimitiveSet* set, Tessellator::TessellationType type)
{
    if (!set) return false;
    const GLenum mode = set->getMode();
    if (type == Tessellator::TESS_TYPE_POLYGONS) return mode == GL_POLYGON && set->getNumIndices() > 3;
    if (type == Tessellator::TESS_TYPE_DRAWABLE) return mode <= GL_POLYGON;
    return isSurface(mode) || mode == GL_LINE_LOOP;
}

} // namespace

std::optional<Mesh> planTessellation(const osg::Geometry& geometry, Exposure exposure,
                                     Tessellator::TessellationType type, const FillRule& rule)
{
    const osg::Geometry::PrimitiveSetList& sets = geometry.getPrimitiveSetList();
    if (std::none_of(sets.begin(), sets.end(), [&](const auto& set) { return isOutlines(set.get(), type); })) return {};
    const Parts parts = readParts(geometry, slotsOf(geometry));
    if (parts.empty()) return {};

    ShapeFiller filler(geometry, exposure, rule);
    Outlines outlines;
    const Part* firstOutline = nullptr;
    for (const Part& part : parts)
    {
        Parts& result = filler.mesh.parts;
        if (!isOutlines(sets[part.source].get(), type))
        {
            if (result.empty() || result.back().source != part.source) result.push_back(Part::keeping(part.source));
            continue;
        }
        if (!firstOutline) firstOutline = &part;
        appendOutlines(part, type, outlines);
        if (type != Tessellator::TESS_TYPE_GEOMETRY) filler.fill(std::exchange(outlines, {}), part);
    }
    if (!outlines.empty()) filler.fill(std::move(outlines), *firstOutline);
    return std::move(filler.mesh);
}

} // namespace osgUtil::mesh
