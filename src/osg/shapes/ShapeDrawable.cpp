#include <osg/ShapeDrawable>

namespace osg
{

ShapeDrawable::ShapeDrawable() : ShapeDrawable(nullptr) {}

ShapeDrawable::ShapeDrawable(Shape* shape, TessellationHints* hints) : _tessellationHints(hints)
{
    _libraryType = &typeid(ShapeDrawable);
    _shape = shape;
    build();
}

ShapeDrawable::ShapeDrawable(const ShapeDrawable& other, const CopyOp& copyop)
    : Geometry(other, copyop), _color(other._color), _tessellationHints(other._tessellationHints)
{
    _libraryType = &typeid(ShapeDrawable);
}

ShapeDrawable::~ShapeDrawable() = default;

void ShapeDrawable::setShape(Shape* shape)
{
    if (shape == _shape) return;
    _shape = shape;
    build();
}

void ShapeDrawable::setColor(const Vec4& color)
{
    _color = color;
    // A new array, because a shallow copy shares the old one.
    setColorArray(new Vec4Array(Array::BIND_OVERALL, 1, &_color));
}

void ShapeDrawable::setTessellationHints(TessellationHints* hints)
{
    if (hints == _tessellationHints) return;
    _tessellationHints = hints;
    build();
}

void ShapeDrawable::build()
{
    setVertexArray(nullptr);
    setNormalArray(nullptr);
    setColorArray(nullptr);
    setTexCoordArrayList({});
    setPrimitiveSetList({});
    if (!_shape) return;

    BuildShapeGeometryVisitor builder(this, _tessellationHints.get());
    _shape->accept(builder);
    setColor(_color);
}

} // namespace osg
