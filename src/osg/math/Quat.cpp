#include <osg/Quat>

#include <osg/Matrix>

namespace osg
{

Quat::Quat(value_type angle1, const Vec3f& axis1, value_type angle2, const Vec3f& axis2, value_type angle3,
           const Vec3f& axis3)
    : Quat(angle1, Vec3d(axis1), angle2, Vec3d(axis2), angle3, Vec3d(axis3))
{}

Quat::Quat(value_type angle1, const Vec3d& axis1, value_type angle2, const Vec3d& axis2, value_type angle3,
           const Vec3d& axis3)
    : Quat(Quat(angle1, axis1) * Quat(angle2, axis2) * Quat(angle3, axis3))
{}

void Quat::set(const Matrixf& matrix) { *this = matrix.getRotate(); }
void Quat::set(const Matrixd& matrix) { *this = matrix.getRotate(); }
void Quat::get(Matrixf& matrix) const { matrix.makeRotate(*this); }
void Quat::get(Matrixd& matrix) const { matrix.makeRotate(*this); }

void Quat::makeRotate(value_type angle, value_type x, value_type y, value_type z)
{
    const Vec3d axis(x, y, z);
    const double axisLength = axis.length();
    *this = axisLength < 1e-7 ? Quat() : Quat(Vec4d(axis * (std::sin(angle / 2) / axisLength), std::cos(angle / 2)));
}

void Quat::makeRotate(value_type angle1, const Vec3f& axis1, value_type angle2, const Vec3f& axis2, value_type angle3,
                      const Vec3f& axis3)
{
    *this = Quat(angle1, axis1, angle2, axis2, angle3, axis3);
}

void Quat::makeRotate(value_type angle1, const Vec3d& axis1, value_type angle2, const Vec3d& axis2, value_type angle3,
                      const Vec3d& axis3)
{
    *this = Quat(angle1, axis1, angle2, axis2, angle3, axis3);
}

void Quat::makeRotate(const Vec3d& from, const Vec3d& to)
{
    Vec3d start = from, end = to;
    if (start.normalize() == 0 || end.normalize() == 0)
    {
        *this = Quat();
        return;
    }

    // A quaternion holds half of its angle, which is the angle from either direction to their bisector.
    Vec3d bisector = start + end;
    if (bisector.normalize() > 1e-7)
    {
        set(Vec4d(start ^ bisector, start * bisector));
        return;
    }

    // Any half turn joins opposite directions. The first coordinate axis that is well clear of them decides which.
    int clearAxis = 0;
    while (clearAxis < 2 && std::abs(start[clearAxis]) >= 0.6) ++clearAxis;
    Vec3d across;
    across[clearAxis] = 1;
    Vec3d axis = start ^ across;
    axis.normalize();
    set(Vec4d(axis, 0));
}

void Quat::getRotate(value_type& angle, Vec3d& axis) const
{
    axis = asVec3();
    const double halfSine = axis.normalize();
    if (halfSine == 0) axis.set(0, 0, 1);
    angle = 2 * std::atan2(halfSine, w());
}

void Quat::getRotate(value_type& angle, Vec3f& axis) const
{
    Vec3d exact;
    getRotate(angle, exact);
    axis = exact;
}

void Quat::getRotate(value_type& angle, value_type& x, value_type& y, value_type& z) const
{
    Vec3d axis;
    getRotate(angle, axis);
    x = axis.x();
    y = axis.y();
    z = axis.z();
}

void Quat::slerp(value_type t, const Quat& from, const Quat& to)
{
    // q and -q are the same rotation, and the one nearer to the start gives the shorter arc.
    const double cosine = from.asVec4() * to.asVec4();
    const Quat target = cosine < 0 ? -to : to;

    // A very short arc is as good as its chord, and its sine is too small to divide by.
    if (std::abs(cosine) > 1 - 1e-10)
    {
        *this = from + (target - from) * t;
        return;
    }
    const double arc = std::acos(std::abs(cosine));
    *this = (from * std::sin(arc - arc * t) + target * std::sin(arc * t)) / std::sin(arc);
}

} // namespace osg
