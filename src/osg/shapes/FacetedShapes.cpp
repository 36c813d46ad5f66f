// Boxes, meshes, height fields and composites.
#include "Placement.h"

#include <algorithm>

namespace osg
{
namespace
{

void addBoxFace(BuildShapeGeometryVisitor& builder, const Vec3& halfLengths, const Vec3& normal, const Vec3& up)
{
    const Vec3 right = up ^ normal;
    builder.Normal(normal);
    for (const Vec2& corner : {Vec2(0, 1), Vec2(0, 0), Vec2(1, 0), Vec2(1, 1)})
    {
        builder.TexCoord(corner);
        builder.Vertex(
            componentMultiply(normal + right * (2 * corner.x() - 1) + up * (2 * corner.y() - 1), halfLengths));
    }
}

/// Makes strips of a height field's points, relative to its origin.
struct FieldStrips
{
    BuildShapeGeometryVisitor& builder;
    const HeightField& field;
    unsigned lastColumn = field.getNumColumns() - 1, lastRow = field.getNumRows() - 1;

    void point(unsigned column, unsigned row, float drop = 0) const
    {
        builder.Normal(field.getNormal(column, row));
        builder.TexCoord2f(float(column) / float(lastColumn), float(row) / float(lastRow));
        builder.Vertex3f(field.getXInterval() * float(column), field.getYInterval() * float(row),
                         field.getHeight(column, row) - drop);
    }

    void skirt(unsigned row, float firstDrop, float secondDrop) const
    {
        builder.Begin(GL_QUAD_STRIP);
        for (unsigned column = 0; column <= lastColumn; ++column)
        {
            point(column, row, firstDrop);
            point(column, row, secondDrop);
        }
        builder.End();
    }

    /// From this row to the next, with the skirt at both ends.
    void surface(unsigned row) const
    {
        const auto rung = [&](unsigned column, float drop) {
            point(column, row + 1, drop);
            point(column, row, drop);
        };
        const float drop = field.getSkirtHeight();
        builder.Begin(GL_QUAD_STRIP);
        if (drop != 0) rung(0, drop);
        for (unsigned column = 0; column <= lastColumn; ++column) rung(column, 0);
        if (drop != 0) rung(lastColumn, drop);
        builder.End();
    }
};

} // namespace

void BuildShapeGeometryVisitor::apply(const Box& shape)
{
    const shapes::Placement placement(*this, _matrix, shape.getRotation(), shape.getCenter());
    const TessellationHints& hints = shapes::hintsOrDefault(_hints);
    const Vec3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);

    Begin(GL_QUADS);
    if (hints.getCreateBody())
        for (const Vec3& normal : {-y, y, x, -x}) addBoxFace(*this, shape.getHalfLengths(), normal, z);
    if (hints.getCreateTop()) addBoxFace(*this, shape.getHalfLengths(), z, y);
    if (hints.getCreateBottom()) addBoxFace(*this, shape.getHalfLengths(), -z, y);
    End();
}

void BuildShapeGeometryVisitor::apply(const InfinitePlane& shape)
{
    OSG_WARN << "InfinitePlane \"" << shape.getName() << "\" has no edges, so it cannot be made into triangles."
             << std::endl;
}

void BuildShapeGeometryVisitor::apply(const TriangleMesh& shape)
{
    const Vec3Array* vertices = shape.getVertices();
    const IndexArray* indices = shape.getIndices();
    if (!vertices || !indices) return;

    bool complete = true;
    Begin(GL_TRIANGLES);
    TexCoord2f(0, 0);
    for (unsigned i = 0; i + 3 <= indices->getNumElements(); i += 3)
    {
        const unsigned a = indices->index(i), b = indices->index(i + 1), c = indices->index(i + 2);
        if (std::max({a, b, c}) >= vertices->size())
        {
            complete = false;
            continue;
        }
        Normal(((*vertices)[b] - (*vertices)[a]) ^ ((*vertices)[c] - (*vertices)[b]));
        for (const unsigned corner : {a, b, c}) Vertex((*vertices)[corner]);
    }
    End();
    if (!complete)
        OSG_WARN << shape.className() << " \"" << shape.getName() << "\" has triangles with an index beyond its "
                 << vertices->size() << " vertices. They are left out." << std::endl;
}

void BuildShapeGeometryVisitor::apply(const ConvexHull& shape) { apply(static_cast<const TriangleMesh&>(shape)); }

void BuildShapeGeometryVisitor::apply(const HeightField& shape)
{
    if (shape.getNumColumns() < 2 || shape.getNumRows() < 2) return;
    if (shape.getHeightList().size() < std::size_t(shape.getNumColumns()) * shape.getNumRows())
    {
        OSG_WARN << "HeightField \"" << shape.getName() << "\" is left out, because it has fewer heights than points."
                 << std::endl;
        return;
    }
    const shapes::Placement placement(*this, _matrix, shape.getRotation(), shape.getOrigin());
    const FieldStrips strips{*this, shape};
    if (shape.getSkirtHeight() != 0)
    {
        strips.skirt(0, 0, shape.getSkirtHeight());
        strips.skirt(strips.lastRow, shape.getSkirtHeight(), 0);
    }
    for (unsigned row = 0; row < strips.lastRow; ++row) strips.surface(row);
}

void BuildShapeGeometryVisitor::apply(const CompositeShape& shape)
{
    for (unsigned i = 0; i < shape.getNumChildren(); ++i) shape.getChild(i)->accept(*this);
}

} // namespace osg
