#include <osgUtil/DelaunayTriangulator>

#include "Lines.h"
#include "osgUtil/mesh/Numbering.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace osgUtil
{
namespace delaunay
{
namespace
{

/// A part for each run, without the indices that lead nowhere.
mesh::Parts readLines(const osg::Geometry& geometry)
{
    mesh::Parts lines;
    forEachRun(geometry, [&, size = verticesOf(geometry).size()](GLenum mode, GLsizei count, const auto& at) {
        mesh::Indices& indices = lines.emplace_back(mesh::Part{mode, {}}).indices;
        for (GLsizei i = 0; i < count; ++i)
            if (at[i] < size) indices.push_back(at[i]);
    });
    return lines;
}

void addLines(osg::Geometry& geometry, const mesh::Parts& lines)
{
    for (const mesh::Part& line : lines)
        if (!line.indices.empty())
            geometry.addPrimitiveSet(new osg::DrawElementsUInt(line.mode, line.indices.begin(), line.indices.end()));
}

void replaceLines(osg::Geometry& geometry, const mesh::Parts& lines)
{
    if (geometry.getNumPrimitiveSets() > 0) geometry.removePrimitiveSet(0, geometry.getNumPrimitiveSets());
    addLines(geometry, lines);
}

/// Null if the vertices are of another type.
osg::Vec3Array* editVertices(osg::Geometry& geometry)
{
    if (!geometry.getVertexArray()) geometry.setVertexArray(new osg::Vec3Array);
    geometry.getVertexArray()->dirty();
    geometry.dirtyBound();
    return dynamic_cast<osg::Vec3Array*>(geometry.getVertexArray());
}

/// How far along ab, from 0 to 1, the line through c and d crosses it.
double shareToCrossing(const osg::Vec3d& a, const osg::Vec3d& b, const osg::Vec3d& c, const osg::Vec3d& d)
{
    const double before = std::abs(((d - c) ^ (a - c)).z()), after = std::abs(((d - c) ^ (b - c)).z());
    return before + after > 0 ? before / (before + after) : 0.5;
}

/// For each segment, the new vertices on it, by how far along it they are.
using Cuts = std::map<Segment, std::multimap<double, Index>>;

/// Appends a vertex for each crossing. Only segments that overlap in x are compared.
Cuts cutAtCrossings(std::vector<Segment> segments, std::vector<osg::Vec3>& vertices)
{
    const auto lowX = [&](const Segment& s) { return std::min(vertices[s[0]].x(), vertices[s[1]].x()); };
    std::erase_if(segments,
                  [&](const Segment& s) { return !std::isfinite((vertices[s[0]] + vertices[s[1]]).length()); });
    std::ranges::sort(segments, {}, lowX);

    Cuts cuts;
    for (auto one = segments.begin(); one != segments.end(); ++one)
    {
        const osg::Vec3 a = vertices[(*one)[0]], b = vertices[(*one)[1]];
        for (auto other = one + 1; other != segments.end() && lowX(*other) < std::max(a.x(), b.x()); ++other)
        {
            const osg::Vec3 c = vertices[(*other)[0]], d = vertices[(*other)[1]];
            if (!cross(a, b, c, d)) continue;
            const double onOne = shareToCrossing(a, b, c, d), onOther = shareToCrossing(c, d, a, b);
            cuts[*one].emplace(onOne, Index(vertices.size()));
            cuts[*other].emplace(onOther, Index(vertices.size()));
            const auto along = [](const osg::Vec3d& from, const osg::Vec3d& to, double share) {
                return from + (to - from) * share;
            };
            vertices.emplace_back((along(a, b, onOne) + along(c, d, onOther)) / 2);
        }
    }
    return cuts;
}

void insertCuts(mesh::Part& line, const Cuts& cuts)
{
    mesh::Indices cut;
    forEachSegment(line.mode, line.indices.size(), line.indices, noIndex, [&](Index from, Index to) {
        cut.push_back(from);
        if (const auto found = cuts.find({from, to}); found != cuts.end())
            for (const auto& [share, vertex] : found->second)
                cut.insert(cut.end(), line.mode == GL_LINES ? 2 : 1, vertex);
        if (line.mode == GL_LINES) cut.push_back(to);
    });
    if (cut.empty()) return;
    if (line.mode == GL_LINE_STRIP) cut.push_back(line.indices.back());
    line.indices = std::move(cut);
}

} // namespace
} // namespace delaunay

DelaunayConstraint::DelaunayConstraint() = default;
DelaunayConstraint::~DelaunayConstraint() = default;

float DelaunayConstraint::windingNumber(const osg::Vec3& point) const
{
    const std::span<const osg::Vec3> vertices = delaunay::verticesOf(*this);
    int clockwise = 0;
    // Each time round, a loop passes once on the point's right.
    const auto countPass = [&](mesh::Index from, mesh::Index to) {
        const int rise = (vertices[to].y() > point.y()) - (vertices[from].y() > point.y());
        if (rise != 0 && delaunay::turn(vertices[from], vertices[to], point) == rise) clockwise -= rise;
    };
    delaunay::forEachRun(*this, [&](GLenum mode, GLsizei count, const auto& at) {
        if (mode == GL_LINE_LOOP) delaunay::forEachSegment(mode, count, at, vertices.size(), countPass);
    });
    return float(clockwise);
}

bool DelaunayConstraint::contains(const osg::Vec3& point) const { return windingNumber(point) != 0; }
bool DelaunayConstraint::outside(const osg::Vec3& point) const { return windingNumber(point) == 0; }

void DelaunayConstraint::merge(DelaunayConstraint* other)
{
    osg::Vec3Array* vertices = other && other != this ? delaunay::editVertices(*this) : nullptr;
    if (!vertices) return;
    mesh::Parts lines = delaunay::readLines(*other);
    for (mesh::Part& line : lines)
        for (mesh::Index& index : line.indices) index += vertices->getNumElements();
    // A copy, since both may have the same array.
    const std::span<const osg::Vec3> theirs = delaunay::verticesOf(*other);
    for (const osg::Vec3& vertex : std::vector(theirs.begin(), theirs.end())) vertices->push_back(vertex);
    delaunay::addLines(*this, lines);
}

void DelaunayConstraint::handleOverlaps()
{
    osg::Vec3Array* vertices = delaunay::editVertices(*this);
    if (!vertices) return;
    mesh::Parts lines = delaunay::readLines(*this);
    const delaunay::Cuts cuts = delaunay::cutAtCrossings(delaunay::segmentsOf(*this), vertices->asVector());
    if (cuts.empty()) return;
    for (mesh::Part& line : lines) delaunay::insertCuts(line, cuts);
    delaunay::replaceLines(*this, lines);
}

void DelaunayConstraint::removeVerticesInside(const DelaunayConstraint* other)
{
    osg::Vec3Array* vertices = other ? delaunay::editVertices(*this) : nullptr;
    if (!vertices) return;
    std::vector<osg::Vec3> kept;
    mesh::Indices numbers;
    for (const osg::Vec3& vertex : *vertices)
    {
        numbers.push_back(other->contains(vertex) ? mesh::noIndex : mesh::Index(kept.size()));
        if (numbers.back() != mesh::noIndex) kept.push_back(vertex);
    }
    if (kept.size() == vertices->size()) return;

    mesh::Parts lines = delaunay::readLines(*this);
    for (mesh::Part& line : lines)
    {
        mesh::Indices& ends = line.indices;
        mesh::translate(ends, numbers);
        // A separate line goes with either of its ends.
        for (std::size_t i = 0; line.mode == GL_LINES && i + 1 < ends.size(); i += 2)
            if (std::max(ends[i], ends[i + 1]) == mesh::noIndex) ends[i] = ends[i + 1] = mesh::noIndex;
        std::erase(ends, mesh::noIndex);
    }
    vertices->asVector() = std::move(kept);
    delaunay::replaceLines(*this, lines);
}

void DelaunayConstraint::addtriangle(int i1, int i2, int i3)
{
    _interiorTris.push_back(_corners.emplace_back(new int[3]{i1, i2, i3}).get());
}

osg::Vec3Array* DelaunayConstraint::getPoints(const osg::Vec3Array* points)
{
    mesh::Indices corners;
    for (const int* triangle : _interiorTris) corners.insert(corners.end(), triangle, triangle + 3);
    auto* used = new osg::Vec3Array;
    if (corners.empty()) return used;
    if (!points || std::ranges::max(corners) >= points->size())
    {
        OSG_WARN << "The DelaunayConstraint \"" << getName() << "\" has triangles that use other points than those "
                 << "given to getPoints" << std::endl;
        return used;
    }
    for (const mesh::Index index : mesh::numberByFirstUse(corners)) used->push_back((*points)[index]);
    for (std::size_t i = 0; i < corners.size(); ++i) _interiorTris[i / 3][i % 3] = int(corners[i]);
    return used;
}

osg::DrawElementsUInt* DelaunayConstraint::makeDrawable()
{
    prim_tris_ = new osg::DrawElementsUInt(GL_TRIANGLES);
    for (const int* triangle : _interiorTris) prim_tris_->insert(prim_tris_->end(), triangle, triangle + 3);
    return prim_tris_.get();
}

} // namespace osgUtil
