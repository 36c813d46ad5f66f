#include "PrimitiveConversion.h"

#include <osg/PrimitiveAssembly>

namespace osg::legacy
{
namespace
{

/// Turns each primitive, keeping its winding, until the provoking vertex is last.
struct ListWriter
{
    GLenum mode;
    bool flat;
    std::vector<std::uint32_t>& out;
    bool oddTriangle = false;

    void point(GLuint a) { out.push_back(a); }
    void line(GLuint a, GLuint b) { out.insert(out.end(), {a, b}); }

    void triangle(GLuint a, GLuint b, GLuint c)
    {
        if (mode == GL_POLYGON)
            write(b, c, a);
        else if (mode == GL_TRIANGLE_STRIP && oddTriangle)
            write(c, a, b);
        else
            write(a, b, c);
        oddTriangle = !oddTriangle;
    }

    void quad(GLuint a, GLuint b, GLuint c, GLuint d)
    {
        if (mode == GL_QUAD_STRIP)
            out.insert(out.end(), {a, b, c, d, a, c});
        else if (flat)
            out.insert(out.end(), {a, b, d, b, c, d});
        else
            out.insert(out.end(), {a, b, c, a, c, d});
    }

    void write(GLuint a, GLuint b, GLuint c) { out.insert(out.end(), {a, b, c}); }
};

} // namespace

void appendAsList(GLenum mode, std::span<const std::uint32_t> indices, bool flat, std::vector<std::uint32_t>& out)
{
    if (classOf(mode) == PrimitiveClass::Other)
    {
        out.insert(out.end(), indices.begin(), indices.end());
        return;
    }
    if (mode == GL_TRIANGLES)
    {
        out.insert(out.end(), indices.begin(), indices.end() - indices.size() % 3);
        return;
    }
    ListWriter writer{mode, flat, out};
    detail::assemblePrimitives(mode, GLsizei(indices.size()), indices.data(), writer);
}

void appendValidAsList(GLenum mode, std::span<const std::uint32_t> indices, bool flat, std::uint32_t vertexCount,
                       std::vector<std::uint32_t>& out)
{
    if (classOf(mode) == PrimitiveClass::Other) return;

    const std::size_t corners = std::size_t(classOf(mode)) + 1;
    std::size_t kept = out.size();
    const std::size_t start = kept;
    appendAsList(mode, indices, flat, out);
    for (std::size_t next = start; next < out.size(); next += corners)
    {
        bool valid = true;
        for (std::size_t i = 0; i < corners; ++i) valid &= out[next + i] < vertexCount;
        for (std::size_t i = 0; valid && i < corners; ++i) out[kept++] = out[next + i];
    }
    out.resize(kept);
}

} // namespace osg::legacy
