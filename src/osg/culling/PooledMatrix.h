#pragma once

#include "osg/culling/BlockAllocator.h"

#include <osg/Matrix>

namespace osg
{

class CullStack;

/// A matrix in a CullStack's pool.
///
/// Render leaves keep their references from one frame to the next, since most get the same matrices again. Those
/// references are counted here, so that the pool can tell them from references that somebody still relies on.
class OSG_EXPORT PooledMatrix final : public RefMatrix, public BlockAllocated
{
public:
    explicit PooledMatrix(const CullStack* stack) : owner(stack) {}

    bool isHeldOutsideThePool() const { return referenceCount() > 1 + numLeaves; }

    const CullStack* owner;
    int numLeaves = 0;

private:
    ~PooledMatrix() override;
};

} // namespace osg
