#include <osgUtil/Statistics>

namespace osgUtil
{
namespace
{

int countPrimitives(GLenum mode, int vertices)
{
    switch (mode)
    {
    case GL_POINTS: return vertices;
    case GL_LINES: return vertices / 2;
    case GL_LINE_STRIP: return vertices - 1;
    case GL_LINE_LOOP: return vertices > 1 ? vertices : 0;
    case GL_TRIANGLES: return vertices / 3;
    case GL_TRIANGLE_STRIP:
    case GL_TRIANGLE_FAN: return vertices - 2;
    case GL_QUADS:
    case GL_LINES_ADJACENCY: return vertices / 4;
    case GL_QUAD_STRIP: return vertices / 2 - 1;
    case GL_POLYGON: return vertices > 2;
    case GL_LINE_STRIP_ADJACENCY: return vertices - 3;
    case GL_TRIANGLES_ADJACENCY: return vertices / 6;
    case GL_TRIANGLE_STRIP_ADJACENCY: return vertices / 2 - 2;
    default: return 0;
    }
}

} // namespace

void Statistics::reset() { *this = Statistics(); }

void Statistics::add(const Statistics& other)
{
    for (int Statistics::*total :
         {&Statistics::numDrawables, &Statistics::numFastDrawables, &Statistics::numStateGraphs,
          &Statistics::numOrderedLeaves, &Statistics::nummat, &Statistics::nbins, &Statistics::nlights,
          &Statistics::nimpostor, &Statistics::depth})
        this->*total += other.*total;
    _vertexCount += other._vertexCount;
    for (const auto& [mode, count] : other._primitivesByMode) _primitivesByMode[mode] += count;
    for (const auto& [mode, draws] : other._primitiveCount)
    {
        _primitiveCount[mode].first += draws.first;
        _primitiveCount[mode].second += draws.second;
    }
}

void Statistics::addDraw(GLenum mode, GLsizei vertices)
{
    auto& [numDraws, numVertices] = _primitiveCount[mode];
    ++numDraws;
    numVertices += vertices;
    _primitivesByMode[mode] += osg::maximum(0, countPrimitives(mode, vertices));
}

void Statistics::begin(GLenum mode)
{
    _verticesSinceBegin = 0;
    _currentPrimitiveFunctorMode = mode;
}

void Statistics::end()
{
    _vertexCount += _verticesSinceBegin;
    addDraw(_currentPrimitiveFunctorMode, _verticesSinceBegin);
}

} // namespace osgUtil
