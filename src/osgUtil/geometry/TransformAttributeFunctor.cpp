#include <osgUtil/TransformAttributeFunctor>

#include <span>

namespace osgUtil
{
namespace
{

template<class Vector>
void transformAttribute(const TransformAttributeFunctor& by, osg::Drawable::AttributeType type,
                        std::span<Vector> values)
{
    if (type == osg::Drawable::VERTICES)
        for (Vector& position : values) position = position * by._m;
    if (type != osg::Drawable::NORMALS) return;
    for (Vector& normal : values)
    {
        // With the matrix on the left, this is its transpose.
        normal = osg::Matrix::transform3x3(by._im, normal);
        normal.normalize();
    }
}

} // namespace

TransformAttributeFunctor::TransformAttributeFunctor(const osg::Matrix& matrix)
    : _m(matrix), _im(osg::Matrix::inverse(matrix))
{}

TransformAttributeFunctor::~TransformAttributeFunctor() = default;

void TransformAttributeFunctor::apply(osg::Drawable::AttributeType type, unsigned int count, osg::Vec3* values)
{
    transformAttribute(*this, type, std::span(values, count));
}

void TransformAttributeFunctor::apply(osg::Drawable::AttributeType type, unsigned int count, osg::Vec3d* values)
{
    transformAttribute(*this, type, std::span(values, count));
}

} // namespace osgUtil
