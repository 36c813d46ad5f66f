// The members of MatrixBase that are not inline, compiled once for each precision.
#include <osg/Matrix>

#include "MatrixAlgebra.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace osg::detail
{

namespace
{

struct ViewVolume
{
    double left, right, bottom, top, zNear, zFar;

    template<typename S> bool copyTo(S& l, S& r, S& b, S& t, S& n, S& f) const
    {
        l = S(left);
        r = S(right);
        b = S(bottom);
        t = S(top);
        n = S(zNear);
        f = S(zFar);
        return true;
    }

    template<typename S> bool copyTo(S& fovy, S& aspectRatio, S& n, S& f) const
    {
        fovy = S(RadiansToDegrees(std::atan(top / zNear) - std::atan(bottom / zNear)));
        aspectRatio = S((right - left) / (top - bottom));
        n = S(zNear);
        f = S(zFar);
        return true;
    }
};

/// Each limit is the eye coordinate that the projection takes to -1 or 1.
template<typename... S> bool readOrtho(const Matrixd& m, S&... results)
{
    if (!m.isAffine()) return false;
    const auto limit = [&](int axis, double side) { return (side - m(3, axis)) / m(axis, axis); };
    return ViewVolume{limit(0, -1), limit(0, 1), limit(1, -1), limit(1, 1), -limit(2, -1), -limit(2, 1)}.copyTo(
        results...);
}

template<typename... S> bool readFrustum(const Matrixd& m, S&... results)
{
    if (Vec4d(m(0, 3), m(1, 3), m(2, 3), m(3, 3)) != Vec4d(0, 0, -1, 0)) return false;
    const auto depth = [&](double side) { return -m(3, 2) / (-side - m(2, 2)); };
    const double zNear = depth(-1);
    const double zFar = m(2, 2) == -1 ? std::numeric_limits<double>::infinity() : depth(1);
    const auto limit = [&](int axis, double side) { return zNear * (side + m(2, axis)) / m(axis, axis); };
    return ViewVolume{limit(0, -1), limit(0, 1), limit(1, -1), limit(1, 1), zNear, zFar}.copyTo(results...);
}

void multiplyElements(const float* left, const float* right, float* __restrict product)
{
    algebra::sumRows(left, right, product);
}

#if defined(__x86_64__) && defined(__GNUC__)
/// A row of doubles fits in one AVX register. Without fused multiply-add, the results are the same to the last bit.
[[gnu::target("avx")]] void multiplyWithAvx(const double* left, const double* right, double* __restrict product)
{
    algebra::sumRows(left, right, product);
}
#endif

void multiplyElements(const double* left, const double* right, double* __restrict product)
{
#if defined(__x86_64__) && defined(__GNUC__)
    if (__builtin_cpu_supports("avx")) return multiplyWithAvx(left, right, product);
#endif
    algebra::sumRows(left, right, product);
}

using Inversion = bool (&)(const Matrixd&, Matrixd&);

bool invertInto(Matrixd& result, const Matrixd& matrix, Inversion inversion) { return inversion(matrix, result); }

bool invertInto(Matrixf& result, const Matrixf& matrix, Inversion inversion)
{
    Matrixd exact = matrix;
    const bool invertible = inversion(exact, exact);
    if (invertible) result = exact;
    return invertible;
}

} // namespace

template<class M, typename T> int MatrixBase<M, T>::compare(const M& m) const
{
    for (int i = 0; i < 16; ++i)
        if (const int order = int(ptr()[i] > m.ptr()[i]) - int(ptr()[i] < m.ptr()[i])) return order;
    return 0;
}

template<class M, typename T> bool MatrixBase<M, T>::isNaN() const
{
    return std::any_of(ptr(), ptr() + 16, [](T element) { return std::isnan(element); });
}

template<class M, typename T> bool MatrixBase<M, T>::isIdentity() const
{
    static constexpr M unit;
    return std::equal(ptr(), ptr() + 16, unit.ptr());
}

template<class M, typename T> void MatrixBase<M, T>::set(const Matrixd& rhs) { copy(rhs.ptr()); }
template<class M, typename T> void MatrixBase<M, T>::set(const Matrixf& rhs) { copy(rhs.ptr()); }

// Products

template<class M, typename T> void MatrixBase<M, T>::mult(const M& lhs, const M& rhs)
{
    T product[16];
    multiplyElements(lhs.ptr(), rhs.ptr(), product);
    std::memcpy(_mat, product, sizeof product);
}

template<class M, typename T> M MatrixBase<M, T>::operator*(const M& m) const
{
    M product;
    multiplyElements(ptr(), m.ptr(), product.ptr());
    return product;
}

template<class M, typename T> void MatrixBase<M, T>::preMultTranslate(const Vec3d& v)
{
    for (int col = 0; col < 4; ++col) _mat[3][col] += T(column(v, col));
}

template<class M, typename T> void MatrixBase<M, T>::postMultTranslate(const Vec3d& v)
{
    for (auto& line : _mat)
        for (int col = 0; col < 3; ++col) line[col] += T(line[3] * v[col]);
}

template<class M, typename T> void MatrixBase<M, T>::preMultScale(const Vec3d& v)
{
    for (int axis = 0; axis < 3; ++axis)
        for (T& element : _mat[axis]) element *= T(v[axis]);
}

template<class M, typename T> void MatrixBase<M, T>::postMultScale(const Vec3d& v)
{
    for (auto& line : _mat)
        for (int col = 0; col < 3; ++col) line[col] *= T(v[col]);
}

template<class M, typename T> void MatrixBase<M, T>::preMultRotate(const Quat& q)
{
    if (!q.zeroRotation()) preMult(rotate(q));
}

template<class M, typename T> void MatrixBase<M, T>::postMultRotate(const Quat& q)
{
    if (!q.zeroRotation()) postMult(rotate(q));
}

// Rotation and scale

template<class M, typename T> void MatrixBase<M, T>::setRotate(const Quat& q)
{
    // R = (w^2 - v.v) I + 2 v'v + 2 w [v]x, over the squared length so that q need not be a unit.
    const double length2 = q.length2();
    const double factor = length2 > std::numeric_limits<double>::min() ? 2 / length2 : 0;
    const Vec3d v = q.asVec3(), scaled = v * factor;
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i)
    {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        _mat[i][i] = factor == 0 ? 0 : T(1 - (v[j] * scaled[j] + v[k] * scaled[k]));
        _mat[i][j] = T(v[i] * scaled[j] + q.w() * scaled[k]);
        _mat[j][i] = T(v[i] * scaled[j] - q.w() * scaled[k]);
    }
}

template<class M, typename T> Quat MatrixBase<M, T>::getRotate() const { return algebra::rotationOf(self()); }

template<class M, typename T> M MatrixBase<M, T>::rotate(const Quat& q) { return M(q); }

template<class M, typename T> M MatrixBase<M, T>::rotate(const Vec3d& from, const Vec3d& to)
{
    Quat turn;
    turn.makeRotate(from, to);
    return M(turn);
}

template<class M, typename T> Vec3d MatrixBase<M, T>::getScale() const
{
    const auto length = [this](int col) { return Vec3d(_mat[0][col], _mat[1][col], _mat[2][col]).length(); };
    return {length(0), length(1), length(2)};
}

template<class M, typename T> void MatrixBase<M, T>::orthoNormalize(const M& rhs)
{
    const Vec3d lengths = rhs.getScale();
    *this = rhs;
    for (int col = 0; col < 3; ++col)
        for (int line = 0; line < 3 && lengths[col] > 0; ++line) _mat[line][col] = T(_mat[line][col] / lengths[col]);
}

template<class M, typename T> M MatrixBase<M, T>::orthoNormal(const M& matrix)
{
    M result;
    result.orthoNormalize(matrix);
    return result;
}

template<class M, typename T>
void MatrixBase<M, T>::decompose(Vec3d& translation, Quat& rotation, Vec3d& scale, Quat& so) const
{
    const algebra::LinearFactors factors = algebra::factorLinearPart(self(), 16 * std::numeric_limits<T>::epsilon());
    translation = getTrans();
    rotation = factors.rotation;
    scale = factors.scale;
    so = factors.scaleOrientation;
}

template<class M, typename T>
void MatrixBase<M, T>::decompose(Vec3f& translation, Quat& rotation, Vec3f& scale, Quat& so) const
{
    Vec3d exactTranslation, exactScale;
    decompose(exactTranslation, rotation, exactScale, so);
    translation = exactTranslation;
    scale = exactScale;
}

// Inverse and transpose

template<class M, typename T> bool MatrixBase<M, T>::invert_4x3(const M& rhs)
{
    return rhs.isAffine() ? invertInto(static_cast<M&>(*this), rhs, algebra::invertAffine) : invert_4x4(rhs);
}

template<class M, typename T> bool MatrixBase<M, T>::invert_4x4(const M& rhs)
{
    return invertInto(static_cast<M&>(*this), rhs, algebra::invertGeneral);
}

template<class M, typename T> M MatrixBase<M, T>::inverse(const M& matrix)
{
    M result;
    result.invert(matrix);
    return result;
}

template<class M, typename T> bool MatrixBase<M, T>::transpose(const M& rhs)
{
    const M source = rhs;
    for (int i = 0; i < 16; ++i) _mat[i / 4][i % 4] = source(i % 4, i / 4);
    return true;
}

template<class M, typename T> bool MatrixBase<M, T>::transpose3x3(const M& rhs)
{
    const M source = rhs;
    for (int i = 0; i < 9; ++i) _mat[i / 3][i % 3] = source(i % 3, i / 3);
    return true;
}

// Projections

template<class M, typename T>
M MatrixBase<M, T>::ortho(double left, double right, double bottom, double top, double zNear, double zFar)
{
    const Vec3d low(left, bottom, -zNear), high(right, top, -zFar), extent = high - low;
    M result = scale(componentDivide(Vec3d(2, 2, 2), extent));
    result.setTrans(componentDivide(-(low + high), extent));
    return result;
}

template<class M, typename T>
M MatrixBase<M, T>::frustum(double left, double right, double bottom, double top, double zNear, double zFar)
{
    const double width = right - left, height = top - bottom, depth = zFar - zNear;
    const bool endless = std::isinf(zFar);
    M result = scale(Vec3d(2 * zNear / width, 2 * zNear / height, endless ? -1 : -(zFar + zNear) / depth));
    result(2, 0) = T((left + right) / width);
    result(2, 1) = T((bottom + top) / height);
    result(2, 3) = -1;
    result(3, 2) = T(endless ? -2 * zNear : -2 * zNear * zFar / depth);
    result(3, 3) = 0;
    return result;
}

template<class M, typename T>
M MatrixBase<M, T>::perspective(double fovy, double aspectRatio, double zNear, double zFar)
{
    const double halfHeight = zNear * std::tan(DegreesToRadians(fovy / 2)), halfWidth = halfHeight * aspectRatio;
    return frustum(-halfWidth, halfWidth, -halfHeight, halfHeight, zNear, zFar);
}

template<class M, typename T>
void MatrixBase<M, T>::makeOrtho(double left, double right, double bottom, double top, double zNear, double zFar)
{
    *this = ortho(left, right, bottom, top, zNear, zFar);
}

template<class M, typename T>
void MatrixBase<M, T>::makeFrustum(double left, double right, double bottom, double top, double zNear, double zFar)
{
    *this = frustum(left, right, bottom, top, zNear, zFar);
}

template<class M, typename T>
void MatrixBase<M, T>::makePerspective(double fovy, double aspectRatio, double zNear, double zFar)
{
    *this = perspective(fovy, aspectRatio, zNear, zFar);
}

template<class M, typename T>
bool MatrixBase<M, T>::getOrtho(double& left, double& right, double& bottom, double& top, double& zNear,
                                double& zFar) const
{
    return readOrtho(self(), left, right, bottom, top, zNear, zFar);
}

template<class M, typename T>
bool MatrixBase<M, T>::getFrustum(double& left, double& right, double& bottom, double& top, double& zNear,
                                  double& zFar) const
{
    return readFrustum(self(), left, right, bottom, top, zNear, zFar);
}

template<class M, typename T>
bool MatrixBase<M, T>::getPerspective(double& fovy, double& aspectRatio, double& zNear, double& zFar) const
{
    return readFrustum(self(), fovy, aspectRatio, zNear, zFar);
}

template<class M, typename T>
bool MatrixBase<M, T>::getOrtho(float& left, float& right, float& bottom, float& top, float& zNear, float& zFar) const
{
    return readOrtho(self(), left, right, bottom, top, zNear, zFar);
}

template<class M, typename T>
bool MatrixBase<M, T>::getFrustum(float& left, float& right, float& bottom, float& top, float& zNear, float& zFar) const
{
    return readFrustum(self(), left, right, bottom, top, zNear, zFar);
}

template<class M, typename T>
bool MatrixBase<M, T>::getPerspective(float& fovy, float& aspectRatio, float& zNear, float& zFar) const
{
    return readFrustum(self(), fovy, aspectRatio, zNear, zFar);
}

// Views

template<class M, typename T> M MatrixBase<M, T>::lookAt(const Vec3d& eye, const Vec3d& center, const Vec3d& up)
{
    const auto unit = [](Vec3d v) {
        v.normalize();
        return v;
    };
    const Vec3d z = unit(eye - center), x = unit(up ^ z), y = unit(z ^ x);
    return M(algebra::fromColumns(x, y, z, -Vec3d(eye * x, eye * y, eye * z)));
}

template<class M, typename T> void MatrixBase<M, T>::makeLookAt(const Vec3d& eye, const Vec3d& center, const Vec3d& up)
{
    *this = lookAt(eye, center, up);
}

template<class M, typename T>
void MatrixBase<M, T>::getLookAt(Vec3d& eye, Vec3d& center, Vec3d& up, T lookDistance) const
{
    Vec3d backwards(_mat[0][2], _mat[1][2], _mat[2][2]);
    backwards.normalize();
    eye = Matrixd::inverse(self()).preMult(Vec3d());
    center = eye - backwards * lookDistance;
    up.set(_mat[0][1], _mat[1][1], _mat[2][1]);
}

template<class M, typename T>
void MatrixBase<M, T>::getLookAt(Vec3f& eye, Vec3f& center, Vec3f& up, T lookDistance) const
{
    Vec3d exact[3];
    getLookAt(exact[0], exact[1], exact[2], lookDistance);
    eye = exact[0];
    center = exact[1];
    up = exact[2];
}

template class MatrixBase<Matrixd, double>;
template class MatrixBase<Matrixf, float>;

} // namespace osg::detail

namespace osg
{

Matrixf& Matrixf::operator*=(value_type rhs)
{
    for (int i = 0; i < 16; ++i) ptr()[i] *= rhs;
    return *this;
}

Matrixf& Matrixf::operator/=(value_type rhs)
{
    for (int i = 0; i < 16; ++i) ptr()[i] /= rhs;
    return *this;
}

Matrixf& Matrixf::operator+=(const Matrixf& rhs)
{
    for (int i = 0; i < 16; ++i) ptr()[i] += rhs.ptr()[i];
    return *this;
}

} // namespace osg
