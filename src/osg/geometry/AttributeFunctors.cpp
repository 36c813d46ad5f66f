#include <osg/Drawable>

namespace osg
{

#define OSG_FORWARD_ARRAY(Type)                                                                                        \
    void AttributeFunctorArrayVisitor::apply(Type& array)                                                              \
    {                                                                                                                  \
        if (!array.empty()) _af.apply(_type, array.getNumElements(), &array.front());                                  \
    }                                                                                                                  \
    void ConstAttributeFunctorArrayVisitor::apply(const Type& array)                                                   \
    {                                                                                                                  \
        if (!array.empty()) _af.apply(_type, array.getNumElements(), &array.front());                                  \
    }

OSG_FORWARD_ARRAY(ByteArray)
OSG_FORWARD_ARRAY(ShortArray)
OSG_FORWARD_ARRAY(IntArray)
OSG_FORWARD_ARRAY(UByteArray)
OSG_FORWARD_ARRAY(UShortArray)
OSG_FORWARD_ARRAY(UIntArray)
OSG_FORWARD_ARRAY(FloatArray)
OSG_FORWARD_ARRAY(Vec2Array)
OSG_FORWARD_ARRAY(Vec3Array)
OSG_FORWARD_ARRAY(Vec4Array)
OSG_FORWARD_ARRAY(Vec4ubArray)
OSG_FORWARD_ARRAY(DoubleArray)
OSG_FORWARD_ARRAY(Vec2dArray)
OSG_FORWARD_ARRAY(Vec3dArray)
OSG_FORWARD_ARRAY(Vec4dArray)
#undef OSG_FORWARD_ARRAY

void AttributeFunctorArrayVisitor::applyArray(Drawable::AttributeType type, Array* array)
{
    _type = type;
    if (array) array->accept(*this);
}

void ConstAttributeFunctorArrayVisitor::applyArray(Drawable::AttributeType type, const Array* array)
{
    _type = type;
    if (array) array->accept(*this);
}

} // namespace osg
