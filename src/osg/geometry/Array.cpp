#include <osg/Array>

#include <iterator>

namespace osg
{

Array::Array(Type arrayType, GLint dataSize, GLenum dataType, Binding binding)
    : _arrayType(arrayType), _dataSize(dataSize), _dataType(dataType), _binding(binding)
{}

Array::Array(const Array& other, const CopyOp& copyop)
    : BufferData(other, copyop), _arrayType(other._arrayType), _dataSize(other._dataSize), _dataType(other._dataType),
      _binding(other._binding), _normalize(other._normalize), _preserveDataType(other._preserveDataType)
{}

Array::~Array() = default;

const char* Array::className() const
{
    static constexpr const char* names[] = {
        "Array",       "ByteArray",   "ShortArray",  "IntArray",    "UByteArray",  "UShortArray", "UIntArray",
        "FloatArray",  "DoubleArray", "Vec2bArray",  "Vec3bArray",  "Vec4bArray",  "Vec2sArray",  "Vec3sArray",
        "Vec4sArray",  "Vec2iArray",  "Vec3iArray",  "Vec4iArray",  "Vec2ubArray", "Vec3ubArray", "Vec4ubArray",
        "Vec2usArray", "Vec3usArray", "Vec4usArray", "Vec2uiArray", "Vec3uiArray", "Vec4uiArray", "Vec2Array",
        "Vec3Array",   "Vec4Array",   "Vec2dArray",  "Vec3dArray",  "Vec4dArray",  "MatrixArray", "MatrixdArray",
        "QuatArray",   "UInt64Array", "Int64Array"};
    static_assert(std::size(names) == LastArrayType + 1);
    return unsigned(_arrayType) < std::size(names) ? names[_arrayType] : "UnknownArray";
}

bool Array::isSameKindAs(const Object* other) const { return dynamic_cast<const Array*>(other); }

VertexBufferObject* Array::getVertexBufferObject() { return dynamic_cast<VertexBufferObject*>(_bufferObject.get()); }

const VertexBufferObject* Array::getVertexBufferObject() const
{
    return dynamic_cast<const VertexBufferObject*>(_bufferObject.get());
}

IndexArray::~IndexArray() = default;

bool IndexArray::isSameKindAs(const Object* other) const { return dynamic_cast<const IndexArray*>(other); }

} // namespace osg
