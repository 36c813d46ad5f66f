#pragma once

#include "osg/culling/FlatGroup.h"

#include <osgUtil/CullVisitor>

#include <array>
#include <optional>

namespace osgUtil
{
/// Culls the items of a FlatGroup, and makes the leaves that a traversal of their nodes would have made.
class CullVisitor::FlatCuller
{
public:
    /// False where cull does more than test the frustum and sizes.
    static bool suits(const CullVisitor& visitor);

    FlatCuller(CullVisitor& visitor, const osg::FlatGroup& flat);
    void cull(const osg::FlatGroup::Run& run);

private:
    using Item = osg::FlatItem;

    /// Local coordinates, with what has been worked out for them so far.
    struct Frame
    {
        const osg::Matrix& modelView;
        osg::RefMatrix* sharedMatrix = nullptr;
        std::optional<osg::Vec4> pixelSizeVector = {};
        std::optional<osg::Vec3> viewPoint = {};
    };

    void cullItems(const Item* item, const Item* end, Frame& frame, unsigned planes);
    void cullItemsWithAvx(const Item* item, const Item* end, Frame& frame, unsigned planes);
    void cullChains(const Item* item, const Item* end, Frame& frame, unsigned planes);
    /// Most objects are a chain of only children with one Transform at most, and those need no recursion.
    void cullChain(const Item* item, Frame& outer, unsigned planes, osg::Matrix& scratch);
    static bool continuesChain(const Item& item, bool hasTransform);
    void cullLevels(const Item& lod, Frame& frame, unsigned planes);
    void cullDrawable(const Item& item, Frame& frame, unsigned planes);
    const Item* laterItem(const Item& item) const;
    const osg::StateSet* selectStateSet(const Item& item) const;
    template<class Bound> bool isOutside(const Bound& bound, const Frame& frame, unsigned& planes) const;
    bool isTooSmall(const osg::BoundingSphere& sphere, Frame& frame) const;

    CullVisitor& _visitor;
    const osg::FlatGroup& _flat;
    const osg::Polytope::PlaneList& _eyePlanes;
    const float _leastSize;
    const Item* _end = nullptr;
    const Frame* _outermost = nullptr; ///< the group's own, in which all its children are tested
    std::array<osg::Vec4d, 6> _outermostPlanes;
};
} // namespace osgUtil
