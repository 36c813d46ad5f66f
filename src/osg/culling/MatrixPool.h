#pragma once

#include "osg/culling/FastPaths.h"
#include "osg/culling/PooledMatrix.h"

#include <osg/CullStack>

namespace osg
{
/// The steps of a CullStack's pool that cull takes for each object, where it can inline them.
struct MatrixPool
{
    static bool isRetained(const ref_ptr<RefMatrix>& matrix)
    {
        return static_cast<PooledMatrix&>(*matrix).isHeldOutsideThePool();
    }

    /// The matrix still has its old value.
    static RefMatrix* take(CullStack& stack)
    {
        constexpr unsigned int lookAhead = 6;
        const CullStack::MatrixList& pool = stack._reuseMatrixList;
        const unsigned int index = stack._currentReuseMatrixIndex;
        if (index + lookAhead < pool.size()) prefetch<sizeof(PooledMatrix)>(pool[index + lookAhead].get());
        if (index == pool.size() || isRetained(pool[index])) stack.replacePooledMatrix();
        stack._currentReuseMatrixIndex = index + 1;
        return pool[index].get();
    }

    static RefMatrix* copy(CullStack& stack, const Matrix& value)
    {
        RefMatrix* matrix = take(stack);
        static_cast<Matrix&>(*matrix) = value;
        return matrix;
    }
};
} // namespace osg
