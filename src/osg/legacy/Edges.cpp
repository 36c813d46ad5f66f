#include "Edges.h"

#include "PrimitiveConversion.h"

#include <osg/PrimitiveAssembly>

#include <algorithm>
#include <cmath>

namespace osg::legacy
{
namespace
{

void appendOutline(std::span<const std::uint32_t> corners, std::uint32_t provoking, std::vector<Edge>& out)
{
    for (std::size_t i = 0; i < corners.size(); ++i)
        out.push_back({corners[i], corners[(i + 1) % corners.size()], provoking, i > 0});
}

struct EdgeWriter
{
    GLenum mode;
    std::vector<Edge>& out;
    unsigned count = 0;

    void point(GLuint) {}
    void line(GLuint a, GLuint b) { out.push_back({a, b, b, mode != GL_LINES && count++ > 0}); }

    void triangle(GLuint a, GLuint b, GLuint c)
    {
        const std::uint32_t corners[] = {a, b, c};
        appendOutline(corners, mode == GL_TRIANGLE_STRIP && count++ % 2 ? b : c, out);
    }

    void quad(GLuint a, GLuint b, GLuint c, GLuint d)
    {
        const std::uint32_t corners[] = {a, b, c, d};
        appendOutline(corners, mode == GL_QUAD_STRIP ? c : d, out);
    }
};

/// Aliased lines are measured along their major axis. One that reaches behind the eye has no defined phase.
double lengthInPixels(const Vec4d& start, const Vec4d& end, const Vec2f& viewportSize)
{
    if (start.w() <= 0 || end.w() <= 0) return 0;
    const Vec4d step = end / end.w() - start / start.w();
    const double length = std::max(std::abs(step.x()) * viewportSize.x(), std::abs(step.y()) * viewportSize.y()) / 2;
    return std::isfinite(length) ? length : 0;
}

} // namespace

void appendEdges(GLenum mode, std::span<const std::uint32_t> indices, std::vector<Edge>& out)
{
    if (classOf(mode) == PrimitiveClass::Other) return;
    EdgeWriter writer{mode, out};
    if (mode != GL_POLYGON)
        detail::assemblePrimitives(mode, GLsizei(indices.size()), indices.data(), writer);
    else if (indices.size() >= 3)
        appendOutline(indices, indices.front(), out);
}

std::vector<Vec4f> innerPoints(std::span<const Edge> edges, std::span<const Vec4f> positions)
{
    std::vector<Vec4f> points;
    points.reserve(edges.size());
    while (!edges.empty())
    {
        std::size_t count = 1;
        Vec4f sum = positions[edges[0].start];
        for (; count < edges.size() && edges[count].continues; ++count) sum += positions[edges[count].start];
        // A triangle's own corner keeps a degenerate one exactly degenerate. Other polygons may have corners in a row.
        for (std::size_t i = 0; i < count; ++i)
            points.push_back(count == 3 ? positions[edges[(i + 1) % 3].end] : sum / float(count));
        edges = edges.subspan(count);
    }
    return points;
}

std::vector<float> stipplePhases(std::span<const Edge> edges, std::span<const Vec4f> positions, const Matrix& toClip,
                                 const Vec2f& viewportSize, float period)
{
    const auto clip = [&](std::uint32_t vertex) { return Vec4d(positions[vertex]) * toClip; };
    std::vector<float> phases(edges.size());
    for (std::size_t i = 1; i < edges.size(); ++i)
    {
        if (!edges[i].continues) continue;
        const double length = lengthInPixels(clip(edges[i - 1].start), clip(edges[i - 1].end), viewportSize);
        phases[i] = float(std::fmod(phases[i - 1] + length, period));
    }
    return phases;
}

} // namespace osg::legacy
