#include <osgUtil/ReversePrimitiveFunctor>

#include <algorithm>
#include <numeric>
#include <span>

namespace osgUtil
{
namespace
{

/// Reverses each whole group, but for its first `kept` indices.
template<class Index> void reverseGroups(std::span<Index> indices, std::size_t size, std::size_t kept)
{
    for (std::size_t start = 0; size > kept && start + size <= indices.size(); start += size)
        std::ranges::reverse(indices.subspan(start + kept, size - kept));
}

/// False if no order of the same indices does it.
template<class Index> bool turnOver(GLenum mode, std::span<Index> indices)
{
    const std::size_t all = indices.size();
    switch (mode)
    {
    case GL_TRIANGLES: reverseGroups(indices, 3, 1); break;
    case GL_QUADS: reverseGroups(indices, 4, 1); break;
    case GL_TRIANGLES_ADJACENCY: reverseGroups(indices, 6, 1); break;
    case GL_TRIANGLE_FAN: reverseGroups(indices, all, 1); break;
    case GL_QUAD_STRIP: reverseGroups(indices, 2, 0); break;
    // Read backwards, a strip of even length would keep its winding.
    case GL_TRIANGLE_STRIP: reverseGroups(indices, all % 2 == 0 ? 2 : all, 0); break;
    case GL_LINES: reverseGroups(indices, all - all % 2, 0); break;
    case GL_LINES_ADJACENCY: reverseGroups(indices, all - all % 4, 0); break;
    case GL_TRIANGLE_STRIP_ADJACENCY:
    case GL_PATCHES: return false;
    default: reverseGroups(indices, all, 0);
    }
    return true;
}

template<class Set, class Index> osg::ref_ptr<Set> reversedSet(GLenum mode, GLsizei count, const Index* indices)
{
    osg::ref_ptr<Set> set = new Set(mode, indices, indices + (indices ? std::max(count, 0) : 0));
    if (turnOver(mode, std::span(set->asVector()))) return set;
    OSG_WARN << "Cannot reverse patches or triangle strips with adjacency" << std::endl;
    return nullptr;
}

} // namespace

ReversePrimitiveFunctor::~ReversePrimitiveFunctor() = default;

void ReversePrimitiveFunctor::drawArrays(GLenum mode, GLint first, GLsizei count)
{
    std::vector<GLuint> indices(std::max(count, 0));
    std::iota(indices.begin(), indices.end(), first);
    drawElements(mode, count, indices.data());
}

void ReversePrimitiveFunctor::drawElements(GLenum mode, GLsizei count, const GLubyte* indices)
{
    _reversedPrimitiveSet = reversedSet<osg::DrawElementsUByte>(mode, count, indices);
}

void ReversePrimitiveFunctor::drawElements(GLenum mode, GLsizei count, const GLushort* indices)
{
    _reversedPrimitiveSet = reversedSet<osg::DrawElementsUShort>(mode, count, indices);
}

void ReversePrimitiveFunctor::drawElements(GLenum mode, GLsizei count, const GLuint* indices)
{
    _reversedPrimitiveSet = reversedSet<osg::DrawElementsUInt>(mode, count, indices);
}

void ReversePrimitiveFunctor::begin(GLenum mode)
{
    _mode = mode;
    _indices.clear();
}

void ReversePrimitiveFunctor::vertex(unsigned int index) { _indices.push_back(index); }

void ReversePrimitiveFunctor::end() { drawElements(_mode, GLsizei(_indices.size()), _indices.data()); }

} // namespace osgUtil
