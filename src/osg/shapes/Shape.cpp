#include <osg/Shape>

#include <algorithm>

namespace osg
{

ShapeVisitor::~ShapeVisitor() = default;
ConstShapeVisitor::~ConstShapeVisitor() = default;
Shape::~Shape() = default;
Sphere::~Sphere() = default;
Box::~Box() = default;
Cone::~Cone() = default;
Cylinder::~Cylinder() = default;
Capsule::~Capsule() = default;
InfinitePlane::~InfinitePlane() = default;
TriangleMesh::~TriangleMesh() = default;
ConvexHull::~ConvexHull() = default;
CompositeShape::~CompositeShape() = default;
TessellationHints::~TessellationHints() = default;

bool Shape::isSameKindAs(const Object* other) const { return dynamic_cast<const Shape*>(other); }

detail::AxialShape::AxialShape(const AxialShape& other, const CopyOp& copyop)
    : RotatableShape(other, copyop), _center(other._center), _radius(other._radius), _height(other._height)
{}

void detail::AxialShape::set(const Vec3& center, float radius, float height)
{
    setCenter(center);
    setRadius(radius);
    setHeight(height);
}

Sphere::Sphere(const Sphere& other, const CopyOp& copyop)
    : Shape(other, copyop), _center(other._center), _radius(other._radius)
{}

void Sphere::set(const Vec3& center, float radius)
{
    setCenter(center);
    setRadius(radius);
}

Box::Box(const Vec3& center, float lengthX, float lengthY, float lengthZ)
    : _center(center), _halfLengths(Vec3(lengthX, lengthY, lengthZ) * 0.5f)
{}

Box::Box(const Box& other, const CopyOp& copyop)
    : RotatableShape(other, copyop), _center(other._center), _halfLengths(other._halfLengths)
{}

void Box::set(const Vec3& center, const Vec3& halfLengths)
{
    setCenter(center);
    setHalfLengths(halfLengths);
}

TriangleMesh::TriangleMesh(const TriangleMesh& other, const CopyOp& copyop)
    : Shape(other, copyop), _vertices(static_cast<Vec3Array*>(copyop(other._vertices.get()))),
      _indices(static_cast<IndexArray*>(copyop(other._indices.get())))
{}

CompositeShape::CompositeShape(const CompositeShape& other, const CopyOp& copyop)
    : Shape(other, copyop), _shape(copyop(other._shape.get()))
{
    for (const ref_ptr<Shape>& child : other._children) addChild(copyop(child.get()));
}

void CompositeShape::addChild(Shape* shape)
{
    if (shape) _children.emplace_back(shape);
}

void CompositeShape::removeChild(unsigned int index)
{
    if (index < _children.size()) _children.erase(_children.begin() + index);
}

unsigned int CompositeShape::findChildNo(Shape* shape) const
{
    return unsigned(std::find(_children.begin(), _children.end(), shape) - _children.begin());
}

TessellationHints::TessellationHints(const TessellationHints& other, const CopyOp& copyop)
    : Object(other, copyop), _TessellationMode(other._TessellationMode), _detailRatio(other._detailRatio),
      _targetNumFaces(other._targetNumFaces), _createFrontFace(other._createFrontFace),
      _createBackFace(other._createBackFace), _createNormals(other._createNormals),
      _createTextureCoords(other._createTextureCoords), _createTop(other._createTop), _createBody(other._createBody),
      _createBottom(other._createBottom)
{}

} // namespace osg
