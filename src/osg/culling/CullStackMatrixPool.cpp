#include <osg/CullStack>

#include "osg/culling/MatrixPool.h"

#include <algorithm>
#include <iterator>

namespace osg
{

PooledMatrix::~PooledMatrix() = default;

void CullStack::restartMatrixPool()
{
    _currentReuseMatrixIndex = 0;
    const auto returned = std::partition(_retainedMatrices.begin(), _retainedMatrices.end(), MatrixPool::isRetained);
    std::move(returned, _retainedMatrices.end(), std::back_inserter(_returnedMatrices));
    _retainedMatrices.erase(returned, _retainedMatrices.end());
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

RefMatrix* CullStack::createOrReuseMatrix(const Matrix& value) { return MatrixPool::copy(*this, value); }

} // namespace osg
