#include <osgAnimation/StackedMatrixElement>
#include <osgAnimation/StackedQuaternionElement>
#include <osgAnimation/StackedRotateAxisElement>
#include <osgAnimation/StackedScaleElement>
#include <osgAnimation/StackedTranslateElement>

namespace osgAnimation
{
namespace
{
template<class T> TemplateTarget<T>* copyOf(const osg::ref_ptr<TemplateTarget<T>>& target)
{
    return target ? new TemplateTarget<T>(*target) : nullptr;
}

template<class T, class Value> Target* targetFor(osg::ref_ptr<TemplateTarget<T>>& target, const Value& value)
{
    if (!target) target = new TemplateTarget<T>(T(value));
    return target.get();
}

osg::Matrix matrixOf(const StackedTransformElement& element)
{
    osg::Matrix matrix;
    element.applyToMatrix(matrix);
    return matrix;
}

/// preMultRotate without the rows and columns that a rotation leaves alone. Every bone of every frame comes here.
void turn(osg::Matrix& matrix, const osg::Quat& rotation)
{
    const double length2 = rotation.length2();
    if (!(length2 > 0)) return;
    const osg::Vec3d v = rotation.asVec3(), twice = v * (2 / length2), w = twice * rotation.w();
    const double xy = v.x() * twice.y(), yz = v.y() * twice.z(), zx = v.z() * twice.x();
    const double xx = v.x() * twice.x(), yy = v.y() * twice.y(), zz = v.z() * twice.z();
    const osg::Vec3d x(1 - yy - zz, xy + w.z(), zx - w.y());
    const osg::Vec3d y(xy - w.z(), 1 - zz - xx, yz + w.x());
    const osg::Vec3d z(zx + w.y(), yz - w.x(), 1 - xx - yy);
    for (int i = 0; i < 4; ++i)
    {
        const osg::Vec3d column(matrix(0, i), matrix(1, i), matrix(2, i));
        matrix(0, i) = x * column;
        matrix(1, i) = y * column;
        matrix(2, i) = z * column;
    }
}
} // namespace

// What is the same in each element that is no more than one value.
#define DEFINE_ELEMENT(Class, Value, member, defaultName)                                                              \
    Class::Class() = default;                                                                                          \
    Class::Class(const Value& value) : Class(defaultName, value) {}                                                    \
    Class::Class(const std::string& name, const Value& value) : member(value) { _name = name; }                        \
    Class::Class(const Class& other, const osg::CopyOp& copyop)                                                        \
        : StackedTransformElement(other, copyop), member(other.member), _target(copyOf(other._target))                 \
    {}                                                                                                                 \
    DEFINE_DRIVEN_VALUE(Class, member)

#define DEFINE_DRIVEN_VALUE(Class, member)                                                                             \
    osg::Matrix Class::getAsMatrix() const { return matrixOf(*this); }                                                 \
    Target* Class::getOrCreateTarget() { return targetFor(_target, member); }                                          \
    void Class::update(float)                                                                                          \
    {                                                                                                                  \
        if (_target) member = _target->getValue();                                                                     \
    }

DEFINE_ELEMENT(StackedTranslateElement, osg::Vec3, _translate, "translate")
void StackedTranslateElement::applyToMatrix(osg::Matrix& matrix) const { matrix.preMultTranslate(_translate); }
bool StackedTranslateElement::isIdentity() const { return _translate == osg::Vec3(); }

DEFINE_ELEMENT(StackedScaleElement, osg::Vec3, _scale, "scale")
void StackedScaleElement::applyToMatrix(osg::Matrix& matrix) const { matrix.preMultScale(_scale); }
bool StackedScaleElement::isIdentity() const { return _scale == osg::Vec3(1, 1, 1); }

DEFINE_ELEMENT(StackedQuaternionElement, osg::Quat, _quaternion, "quaternion")
void StackedQuaternionElement::applyToMatrix(osg::Matrix& matrix) const { turn(matrix, _quaternion); }
bool StackedQuaternionElement::isIdentity() const { return _quaternion.zeroRotation(); }

DEFINE_ELEMENT(StackedMatrixElement, osg::Matrix, _matrix, "matrix")
void StackedMatrixElement::applyToMatrix(osg::Matrix& matrix) const { matrix.preMult(_matrix); }
bool StackedMatrixElement::isIdentity() const { return _matrix.isIdentity(); }

StackedRotateAxisElement::StackedRotateAxisElement() = default;

StackedRotateAxisElement::StackedRotateAxisElement(const osg::Vec3& axis, double angle)
    : StackedRotateAxisElement("rotateaxis", axis, angle)
{}

StackedRotateAxisElement::StackedRotateAxisElement(const std::string& name, const osg::Vec3& axis, double angle)
    : _axis(axis), _angle(angle)
{
    _name = name;
}

StackedRotateAxisElement::StackedRotateAxisElement(const StackedRotateAxisElement& other, const osg::CopyOp& copyop)
    : StackedTransformElement(other, copyop), _axis(other._axis), _angle(other._angle), _target(copyOf(other._target))
{}

DEFINE_DRIVEN_VALUE(StackedRotateAxisElement, _angle)
void StackedRotateAxisElement::applyToMatrix(osg::Matrix& matrix) const { turn(matrix, osg::Quat(_angle, _axis)); }
bool StackedRotateAxisElement::isIdentity() const { return _angle == 0; }

#undef DEFINE_DRIVEN_VALUE
#undef DEFINE_ELEMENT
} // namespace osgAnimation
