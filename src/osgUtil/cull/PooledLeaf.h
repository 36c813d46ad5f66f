#pragma once

#include "osg/culling/FastPaths.h"
#include "osg/culling/PooledMatrix.h"

#include <osgUtil/RenderLeaf>

namespace osgUtil
{

/// A leaf in a CullVisitor's pool. It keeps its references between frames, so that filling it with the same drawable
/// and matrices again touches no reference count.
class PooledLeaf final : public RenderLeaf, public osg::BlockAllocated
{
public:
    PooledLeaf() : RenderLeaf(nullptr, nullptr, nullptr) { _pooled = true; }

    /// The pool has one reference, and the leaf itself may have another.
    bool isHeldOutsideThePool() const { return referenceCount() > 1 + _spareReference.valid(); }

    void fill(const osg::CullStack* pool, osg::Drawable* drawable, osg::RefMatrix* projection,
              osg::RefMatrix* modelview)
    {
        if (!_spareReference) _spareReference = this;
        if (_projection.get() != projection) hold(pool, projection, _projection, _countedProjection);
        if (_modelview.get() != modelview) hold(pool, modelview, _modelview, _countedModelview);
        _drawable = drawable;
        _dynamic = drawable && drawable->getDataVariance() == osg::Object::DYNAMIC;
        _parent = nullptr;
    }

    void clear() { fill(nullptr, nullptr, nullptr, nullptr); }

    /// Makes this an ordinary leaf, whose matrices are safe for as long as somebody holds it.
    void leavePool()
    {
        uncount(_countedProjection);
        uncount(_countedModelview);
        _pooled = false;
        _spareReference = nullptr;
    }

private:
    static void uncount(osg::PooledMatrix*& counted)
    {
        if (counted) --counted->numLeaves;
        counted = nullptr;
    }

    static void hold(const osg::CullStack* pool, osg::RefMatrix* matrix, osg::ref_ptr<osg::RefMatrix>& member,
                     osg::PooledMatrix*& counted)
    {
        uncount(counted);
        member = matrix;
        if (!matrix || !osg::isExactly<osg::PooledMatrix>(*matrix)) return;
        auto* pooled = static_cast<osg::PooledMatrix*>(matrix);
        if (pooled->owner != pool) return;
        counted = pooled;
        ++counted->numLeaves;
    }

    // Applications may assign to the public members, so what was counted is noted apart from them.
    osg::PooledMatrix* _countedProjection = nullptr;
    osg::PooledMatrix* _countedModelview = nullptr;
};

} // namespace osgUtil
