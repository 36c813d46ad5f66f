// Spheres, cones, cylinders and capsules: each is a list of rings turned about the z axis.
#include "Placement.h"

#include <algorithm>
#include <cmath>

namespace osg
{
namespace
{

/// A point of the outline. The normal's x points away from the axis and its y along it.
struct Ring
{
    float radius, z;
    Vec2f normal;
    float t;
};

class Lathe
{
public:
    Lathe(BuildShapeGeometryVisitor& builder, const TessellationHints* hints)
        : hints(shapes::hintsOrDefault(hints)), _builder(builder)
    {}

    const TessellationHints& hints;
    /// Which side of a band is made. Only spheres can have both.
    bool inside = hints.getCreateBackFace() && !hints.getCreateFrontFace();

    /// The detail ratio is limited, so that a damaged file cannot ask for all the memory there is.
    unsigned scaled(unsigned usual, unsigned least) const
    {
        const float ratio = hints.getDetailRatio();
        return ratio > 0 ? std::max(unsigned(float(usual) * std::min(ratio, 32.0f)), least) : usual;
    }

    void outside(const Ring& upper, const Ring& lower)
    {
        _builder.Begin(GL_QUAD_STRIP);
        for (unsigned i = 0; i <= _segments; ++i)
            for (const Ring& ring : {upper, lower})
            {
                const Vec2f outward = direction(i);
                _builder.Normal(Vec3f(outward * ring.normal.x(), ring.normal.y()));
                _builder.TexCoord2f(float(i) / float(_segments), ring.t);
                _builder.Vertex(Vec3f(outward * ring.radius, ring.z));
            }
        _builder.End();
    }

    void band(Ring upper, Ring lower)
    {
        if (!inside) return outside(upper, lower);
        upper.normal = -upper.normal;
        lower.normal = -lower.normal;
        outside(lower, upper);
    }

    void tube(float radius, float height) { band({radius, height / 2, {1, 0}, 1}, {radius, -height / 2, {1, 0}, 0}); }

    /// Rows are counted from the south pole.
    void sphereRows(float radius, float z, unsigned first, unsigned last, unsigned rows)
    {
        const auto ring = [&](unsigned row) {
            const float t = float(row) / float(rows);
            const float latitude = (t - 0.5f) * PIf;
            const Vec2f normal(row % rows == 0 ? 0 : std::cos(latitude), std::sin(latitude));
            return Ring{normal.x() * radius, z + normal.y() * radius, normal, t};
        };
        for (unsigned row = first; row < last; ++row) band(ring(row + 1), ring(row));
    }

    /// It faces up for 1 and down for -1.
    void disc(float radius, float z, float facing)
    {
        const Vec2f middle(0.5f, 0.5f);
        _builder.Begin(GL_TRIANGLE_FAN);
        _builder.Normal3f(0, 0, facing);
        _builder.TexCoord(middle);
        _builder.Vertex3f(0, 0, z);
        for (unsigned i = 0; i <= _segments; ++i)
        {
            const Vec2f outward = direction(facing > 0 ? i : _segments - i);
            _builder.TexCoord(middle + outward * 0.5f);
            _builder.Vertex(Vec3f(outward * radius, z));
        }
        _builder.End();
    }

private:
    /// The last direction is exactly the first, so the seam has no gap.
    Vec2f direction(unsigned segment) const
    {
        const float angle = 2 * PIf * float(segment % _segments) / float(_segments);
        return {std::cos(angle), std::sin(angle)};
    }

    BuildShapeGeometryVisitor& _builder;
    unsigned _segments = scaled(40, 5);
};

} // namespace

void BuildShapeGeometryVisitor::apply(const Sphere& shape)
{
    const shapes::Placement placement(*this, _matrix, Quat(), shape.getCenter());
    Lathe lathe(*this, _hints);
    const unsigned rows = lathe.scaled(20, 3);
    // The inside comes first, so that a translucent sphere blends from back to front.
    lathe.inside = true;
    if (lathe.hints.getCreateBackFace()) lathe.sphereRows(shape.getRadius(), 0, 0, rows, rows);
    lathe.inside = false;
    if (lathe.hints.getCreateFrontFace()) lathe.sphereRows(shape.getRadius(), 0, 0, rows, rows);
}

void BuildShapeGeometryVisitor::apply(const Cone& shape)
{
    const shapes::Placement placement(*this, _matrix, shape.getRotation(), shape.getCenter());
    Lathe lathe(*this, _hints);
    const unsigned rows = lathe.scaled(10, 3);
    // Nearer to level than the true normal, but it is the one that existing scenes are lit by.
    const Vec2f normal(std::hypot(shape.getRadius(), shape.getHeight()), shape.getRadius());
    const auto ring = [&](unsigned row) {
        const float t = 1 - float(row) / float(rows);
        return Ring{shape.getRadius() * (1 - t), shape.getBaseOffset() + shape.getHeight() * t, normal, t};
    };
    for (unsigned row = 0; row < rows && lathe.hints.getCreateBody(); ++row) lathe.outside(ring(row), ring(row + 1));
    if (lathe.hints.getCreateBottom()) lathe.disc(shape.getRadius(), shape.getBaseOffset(), -1);
}

void BuildShapeGeometryVisitor::apply(const Cylinder& shape)
{
    const shapes::Placement placement(*this, _matrix, shape.getRotation(), shape.getCenter());
    Lathe lathe(*this, _hints);
    if (lathe.hints.getCreateBody()) lathe.tube(shape.getRadius(), shape.getHeight());
    if (lathe.hints.getCreateTop()) lathe.disc(shape.getRadius(), shape.getHeight() / 2, 1);
    if (lathe.hints.getCreateBottom()) lathe.disc(shape.getRadius(), -shape.getHeight() / 2, -1);
}

void BuildShapeGeometryVisitor::apply(const Capsule& shape)
{
    const shapes::Placement placement(*this, _matrix, shape.getRotation(), shape.getCenter());
    Lathe lathe(*this, _hints);
    const unsigned half = (lathe.scaled(20, 3) + 1) / 2;
    if (lathe.hints.getCreateBody()) lathe.tube(shape.getRadius(), shape.getHeight());
    if (lathe.hints.getCreateTop())
        lathe.sphereRows(shape.getRadius(), shape.getHeight() / 2, half, 2 * half, 2 * half);
    if (lathe.hints.getCreateBottom()) lathe.sphereRows(shape.getRadius(), -shape.getHeight() / 2, 0, half, 2 * half);
}

} // namespace osg
