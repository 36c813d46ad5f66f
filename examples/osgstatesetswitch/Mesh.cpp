#include "Mesh.h"

#include "Noise.h"

#include <algorithm>
#include <cmath>

namespace island
{

void Mesh::addVertex(const osg::Vec3& position, const osg::Vec3& normal, const osg::Vec3& texCoord)
{
    _positions->push_back(position);
    _normals->push_back(normal / normal.length());
    _colors->push_back(color);
    _texCoords->push_back(texCoord);
}

void Mesh::joinGrid(unsigned columns, unsigned rows)
{
    const unsigned first = _positions->size() - columns * rows;
    for (unsigned row = 0; row + 1 < rows; ++row)
        for (unsigned column = 0; column + 1 < columns; ++column)
            for (const unsigned corner : {0u, 1u, columns + 1, 0u, columns + 1, columns})
                _triangles->push_back(first + row * columns + column + corner);
}

void Mesh::addFace(const std::array<osg::Vec3, 4>& corners, Pattern pattern, const osg::Vec2& repeats)
{
    const osg::Vec3 normal =
        osg::Matrixf::transform3x3((corners[2] - corners[0]) ^ (corners[3] - corners[1]), placement);
    for (const int i : {0, 1, 3, 2})
        addVertex(corners[i] * placement, normal,
                  {i == 1 || i == 2 ? repeats.x() : 0, i >= 2 ? repeats.y() : 0, float(pattern)});
    joinGrid(2, 2);
}

void Mesh::addBox(const osg::Vec3& base, const osg::Vec3& size, Pattern pattern)
{
    constexpr float bayWidth = 2.6f, storeyHeight = 3;
    const float x = size.x() / 2, y = size.y() / 2;
    const osg::Vec3 up(0, 0, size.z());
    const osg::Vec3 foot[] = {base + osg::Vec3(-x, -y, 0), base + osg::Vec3(x, -y, 0), base + osg::Vec3(x, y, 0),
                              base + osg::Vec3(-x, y, 0)};
    for (int side = 0; side < 4; ++side)
    {
        const osg::Vec3 &left = foot[side], &right = foot[(side + 1) % 4];
        addFace({left, right, right + up, left + up}, pattern,
                {std::round((right - left).length() / bayWidth), std::round(size.z() / storeyHeight)});
    }
    addFace({foot[0] + up, foot[1] + up, foot[2] + up, foot[3] + up});
}

void Mesh::addTurned(const Outline& outline, unsigned sides, float roughness)
{
    const osg::Matrixf inverse = osg::Matrixf::inverse(placement);
    for (std::size_t ring = 0; ring < outline.size(); ++ring)
    {
        const osg::Vec2 tangent = outline[std::min(ring + 1, outline.size() - 1)] - outline[ring == 0 ? 0 : ring - 1];
        const int seed = int(_positions->size());
        for (unsigned side = 0; side <= sides; ++side)
        {
            const float angle = 2 * osg::PIf * side / sides, x = std::cos(angle), y = std::sin(angle);
            const float radius = outline[ring].x() * (1 + roughness * (2 * hash(seed, side % sides) - 1));
            const osg::Vec3 normal(x * tangent.y(), y * tangent.y(), -tangent.x());
            addVertex(osg::Vec3(x * radius, y * radius, outline[ring].y()) * placement,
                      osg::Matrixf::transform3x3(inverse, normal));
        }
    }
    joinGrid(sides + 1, outline.size());
}

void Mesh::addLump(const osg::Vec3& center, const osg::Vec3& radii, float roughness)
{
    static const Outline ball = {{0, -1}, {0.85f, -0.5f}, {1, 0.15f}, {0.66f, 0.75f}, {0, 1}};
    const osg::Matrixf outer = placement;
    placement = osg::Matrixf::scale(radii) * placeAt(center, center.x() * 9) * outer;
    addTurned(ball, 6, roughness);
    placement = outer;
}

osg::ref_ptr<osg::Geometry> Mesh::finish() const
{
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(_positions);
    geometry->setNormalArray(_normals, osg::Array::BIND_PER_VERTEX);
    geometry->setColorArray(_colors, osg::Array::BIND_PER_VERTEX);
    geometry->setTexCoordArray(0, _texCoords);
    geometry->addPrimitiveSet(_triangles);
    return geometry;
}

osg::Matrixf placeAt(const osg::Vec3& position, float heading)
{
    return osg::Matrixf::rotate(heading, osg::Z_AXIS) * osg::Matrixf::translate(position);
}

} // namespace island
