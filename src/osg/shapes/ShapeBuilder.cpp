#include <osg/Shape>

#include "osg/legacy/PrimitiveConversion.h"

#include <osg/Geometry>

#include <numeric>

namespace osg
{
namespace
{

template<class T> T* existingOrNew(Array* array)
{
    auto* typed = dynamic_cast<T*>(array);
    return typed ? typed : new T(Array::BIND_PER_VERTEX);
}

/// Quads are split between corners 1 and 3, and quad strips like triangle strips, as in OpenSceneGraph's shapes.
PrimitiveSet* trianglesOfQuads(GLenum mode, unsigned first, unsigned count)
{
    std::vector<GLuint> triangles;
    if (mode == GL_QUADS)
    {
        std::vector<GLuint> corners(count);
        std::iota(corners.begin(), corners.end(), first);
        legacy::appendAsList(GL_QUADS, corners, true, triangles);
    }
    for (unsigned i = first; mode == GL_QUAD_STRIP && i + 4 <= first + count; i += 2)
        triangles.insert(triangles.end(), {i, i + 1, i + 2, i + 1, i + 3, i + 2});

    if (first + count > 0xFFFF) return new DrawElementsUInt(GL_TRIANGLES, triangles.begin(), triangles.end());
    return new DrawElementsUShort(GL_TRIANGLES, triangles.begin(), triangles.end());
}

} // namespace

BuildShapeGeometryVisitor::BuildShapeGeometryVisitor(Geometry* geometry, const TessellationHints* hints)
    : _geometry(geometry), _hints(hints), _vertices(existingOrNew<Vec3Array>(geometry->getVertexArray())),
      _normals(existingOrNew<Vec3Array>(geometry->getNormalArray())),
      _texcoords(existingOrNew<Vec2Array>(geometry->getTexCoordArray(0)))
{
    _normals->resize(_vertices->size(), _currentNormal);
    _texcoords->resize(_vertices->size());
    geometry->setVertexArray(_vertices.get());
    geometry->setNormalArray(_normals.get(), Array::BIND_PER_VERTEX);
    geometry->setTexCoordArray(0, _texcoords.get());
}

void BuildShapeGeometryVisitor::setMatrix(const Matrixd& matrix)
{
    _matrix = matrix;
    _inverse.invert(matrix);
}

void BuildShapeGeometryVisitor::Begin(GLenum mode)
{
    _mode = mode;
    _start_index = _vertices->getNumElements();
}

void BuildShapeGeometryVisitor::Normal(const Vec3f& normal) { _currentNormal = normal; }

void BuildShapeGeometryVisitor::TexCoord(const Vec2f& coordinate) { _currentTexCoord = coordinate; }

void BuildShapeGeometryVisitor::Vertex(const Vec3f& position)
{
    Vec3f normal = Matrixd::transform3x3(_inverse, _currentNormal);
    normal.normalize();
    _vertices->push_back(position * _matrix);
    _normals->push_back(normal);
    _texcoords->push_back(_currentTexCoord);
}

void BuildShapeGeometryVisitor::End()
{
    const unsigned count = _vertices->getNumElements() - _start_index;
    if (count == 0) return;
    _vertices->dirty();
    _normals->dirty();
    _texcoords->dirty();
    if (_mode == GL_QUADS || _mode == GL_QUAD_STRIP)
        _geometry->addPrimitiveSet(trianglesOfQuads(_mode, _start_index, count));
    else
        _geometry->addPrimitiveSet(new DrawArrays(_mode, GLint(_start_index), GLsizei(count)));
    _start_index += count;
}

Geometry* convertShapeToGeometry(const Shape& shape, const TessellationHints* hints)
{
    auto* geometry = new Geometry;
    BuildShapeGeometryVisitor builder(geometry, hints);
    shape.accept(builder);
    return geometry;
}

Geometry* convertShapeToGeometry(const Shape& shape, const TessellationHints* hints, const Vec4& color,
                                 Array::Binding colorBinding)
{
    Geometry* geometry = convertShapeToGeometry(shape, hints);
    unsigned count = colorBinding == Array::BIND_OVERALL ? 1 : 0;
    if (colorBinding == Array::BIND_PER_VERTEX) count = geometry->getVertexArray()->getNumElements();
    if (colorBinding == Array::BIND_PER_PRIMITIVE_SET) count = geometry->getNumPrimitiveSets();
    if (count == 0) return geometry;

    auto* colors = new Vec4Array(colorBinding);
    colors->assign(count, color);
    geometry->setColorArray(colors);
    return geometry;
}

} // namespace osg
