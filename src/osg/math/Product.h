#pragma once

namespace osg::algebra
{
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
