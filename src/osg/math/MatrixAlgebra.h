#pragma once

#include <osg/Matrixd>

/// The longer matrix algorithms. They work in double precision for both kinds of matrix.
namespace osg::algebra
{

/// Both return false, and leave the result alone, if the matrix is singular. The result may be the argument.
bool invertAffine(const Matrixd& matrix, Matrixd& result);
bool invertGeneral(const Matrixd& matrix, Matrixd& result);

/// The rotation that the 3x3 block holds, with its largest component positive.
Quat rotationOf(const Matrixd& matrix);

/// A 3x3 block as inverse(scaleOrientation) * scale * scaleOrientation * rotation.
struct LinearFactors
{
    Vec3d scale;
    Quat scaleOrientation;
    Quat rotation;
};

/// Rows that are perpendicular to within the tolerance get no scale orientation.
LinearFactors factorLinearPart(const Matrixd& matrix, double tolerance);

inline Vec3d rowOf(const Matrixd& matrix, int row) { return {matrix(row, 0), matrix(row, 1), matrix(row, 2)}; }

inline Matrixd fromRows(const Vec3d& x, const Vec3d& y, const Vec3d& z, const Vec3d& origin = Vec3d())
{
    return {x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0, origin[0], origin[1], origin[2], 1};
}

inline Matrixd fromColumns(const Vec3d& x, const Vec3d& y, const Vec3d& z, const Vec3d& origin = Vec3d())
{
    return {x[0], y[0], z[0], 0, x[1], y[1], z[1], 0, x[2], y[2], z[2], 0, origin[0], origin[1], origin[2], 1};
}

/// Multiplies 4x4 matrices. Each row of the product is a weighted sum of the rows of the right side, which compilers
/// vectorise for the instruction set of the caller.
template<typename T> [[gnu::always_inline]] inline void sumRows(const T* left, const T* right, T* __restrict product)
{
#pragma GCC unroll 4
    for (int row = 0; row < 16; row += 4)
        for (int col = 0; col < 4; ++col)
            product[row + col] = left[row] * right[col] + left[row + 1] * right[4 + col] +
                                 left[row + 2] * right[8 + col] + left[row + 3] * right[12 + col];
}

} // namespace osg::algebra
