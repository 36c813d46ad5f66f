#include "MatrixAlgebra.h"

#include <utility>

namespace osg::algebra
{

bool invertAffine(const Matrixd& matrix, Matrixd& result)
{
    // The columns of the inverse are the basis that is reciprocal to the rows.
    const Vec3d a = rowOf(matrix, 0), b = rowOf(matrix, 1), c = rowOf(matrix, 2);
    const Vec3d acrossA = b ^ c;
    const double perVolume = 1 / (a * acrossA);
    if (!std::isfinite(perVolume)) return false;

    const Vec3d x = acrossA * perVolume, y = (c ^ a) * perVolume, z = (a ^ b) * perVolume;
    const Vec3d back = -matrix.getTrans();
    result = fromColumns(x, y, z, Vec3d(back * x, back * y, back * z));
    return true;
}

// Gauss-Jordan elimination with row pivoting. Cofactors are quicker, but lose too many digits when a projection is
// combined with a translation the size of a planet.
bool invertGeneral(const Matrixd& matrix, Matrixd& result)
{
    Vec4d left[4], right[4];
    for (int row = 0; row < 4; ++row)
    {
        left[row].set(matrix(row, 0), matrix(row, 1), matrix(row, 2), matrix(row, 3));
        right[row][row] = 1;
    }

    for (int column = 0; column < 4; ++column)
    {
        int pivot = column;
        for (int row = column + 1; row < 4; ++row)
            if (std::abs(left[row][column]) > std::abs(left[pivot][column])) pivot = row;
        std::swap(left[pivot], left[column]);
        std::swap(right[pivot], right[column]);

        const double divisor = left[column][column];
        if (!std::isnormal(divisor)) return false;
        left[column] /= divisor;
        right[column] /= divisor;

        for (int row = 0; row < 4; ++row)
        {
            if (row == column) continue;
            const double share = left[row][column];
            left[row] -= left[column] * share;
            right[row] -= right[column] * share;
        }
    }

    for (int i = 0; i < 16; ++i) result.ptr()[i] = right[i / 4][i % 4];
    return true;
}

} // namespace osg::algebra
