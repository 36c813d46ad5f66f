#pragma once

#include <osgUtil/CullVisitor>

#include <utility>

namespace osgUtil
{

/// While it lives, the visitor has an empty depth range of its own, for a Camera or a Projection node.
class CullVisitor::DepthRangeScope
{
public:
    explicit DepthRangeScope(CullVisitor& visitor) : _visitor(visitor) { exchange(); }
    ~DepthRangeScope() { exchange(); }
    DepthRangeScope(const DepthRangeScope&) = delete;
    DepthRangeScope& operator=(const DepthRangeScope&) = delete;

private:
    void exchange()
    {
        std::swap(_nearest, _visitor._computed_znear);
        std::swap(_farthest, _visitor._computed_zfar);
        _nearCandidates.swap(_visitor._nearPlaneCandidateMap);
        _farCandidates.swap(_visitor._farPlaneCandidateMap);
    }

    CullVisitor& _visitor;
    value_type _nearest = FLT_MAX, _farthest = -FLT_MAX;
    DistanceMatrixDrawableMap _nearCandidates, _farCandidates;
};

} // namespace osgUtil
