#pragma once

#include <osg/Shape>

namespace osg::shapes
{

/// While it lives, the builder's vertices are turned and moved into one shape's place.
class Placement
{
public:
    Placement(BuildShapeGeometryVisitor& builder, const Matrixd& outer, const Quat& rotation, const Vec3& position)
        : _builder(builder), _outer(outer)
    {
        builder.setMatrix(Matrixd::rotate(rotation) * Matrixd::translate(position) * outer);
    }
    ~Placement() { _builder.setMatrix(_outer); }
    Placement(const Placement&) = delete;
    Placement& operator=(const Placement&) = delete;

private:
    BuildShapeGeometryVisitor& _builder;
    Matrixd _outer;
};

inline const TessellationHints& hintsOrDefault(const TessellationHints* hints)
{
    static const ref_ptr<TessellationHints> defaults = new TessellationHints;
    return hints ? *hints : *defaults;
}

} // namespace osg::shapes
