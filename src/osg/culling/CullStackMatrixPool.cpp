#include <osg/CullStack>

#include "osg/culling/FastPaths.h"
#include "osg/culling/PooledMatrix.h"

#include <algorithm>
#include <iterator>

namespace osg
{
namespace
{

bool isRetained(const ref_ptr<RefMatrix>& matrix) { return static_cast<PooledMatrix&>(*matrix).isHeldOutsideThePool(); }

} // namespace

PooledMatrix::~PooledMatrix() = default;

void CullStack::restartMatrixPool()
{
    _currentReuseMatrixIndex = 0;
    const auto returned = std::partition(_retainedMatrices.begin(), _retainedMatrices.end(), isRetained);
    std::move(returned, _retainedMatrices.end(), std::back_inserter(_returnedMatrices));
    _retainedMatrices.erase(returned, _retainedMatrices.end());
}

RefMatrix* CullStack::takePooledMatrix()
{
    constexpr unsigned int lookAhead = 6;
    const unsigned int index = _currentReuseMatrixIndex;
    if (index + lookAhead < _reuseMatrixList.size())
        prefetch<sizeof(PooledMatrix)>(_reuseMatrixList[index + lookAhead].get());
    if (index == _reuseMatrixList.size() || isRetained(_reuseMatrixList[index])) replacePooledMatrix();
    return _reuseMatrixList[_currentReuseMatrixIndex++].get();
}

// Skipping the entry instead would give every later leaf another matrix than it had in the last frame.
void CullStack::replacePooledMatrix()
{
    if (_currentReuseMatrixIndex == _reuseMatrixList.size()) _reuseMatrixList.emplace_back();
    ref_ptr<RefMatrix>& entry = _reuseMatrixList[_currentReuseMatrixIndex];
    if (entry) _retainedMatrices.push_back(std::move(entry));

    if (_returnedMatrices.empty()) _returnedMatrices.emplace_back(new (*_matrixAllocator) PooledMatrix(this));
    entry = std::move(_returnedMatrices.back());
    _returnedMatrices.pop_back();
}

RefMatrix* CullStack::createOrReuseMatrix(const Matrix& value)
{
    RefMatrix* matrix = takePooledMatrix();
    static_cast<Matrix&>(*matrix) = value;
    return matrix;
}

} // namespace osg
