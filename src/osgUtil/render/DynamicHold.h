#pragma once

#include <osg/State>

namespace osgUtil
{

/// A draw thread adds this to State's count of DYNAMIC leaves. State still reads a leaf's StateSets when it moves on to
/// the next leaf, so the application may have them back only then, and not when the count of leaves runs out.
inline constexpr unsigned int dynamicHold = 1u << 30;

/// Call once State has left the previous leaf's StateSets.
inline void endDynamicHoldIfDone(osg::State& state, bool leafIsDynamic)
{
    if (state.getDynamicObjectCount() == dynamicHold && !leafIsDynamic) state.setDynamicObjectCount(0, true);
}

} // namespace osgUtil
