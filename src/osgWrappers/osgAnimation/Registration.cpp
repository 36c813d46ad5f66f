// The classes of osgAnimation are registered when the plugin is loaded.
#include "AnimationTables.h"

/// The symbol that USE_SERIALIZER_WRAPPER_LIBRARY(osgAnimation) refers to.
extern "C" void wrapper_serializer_library_osgAnimation() {}

namespace wrappers
{
namespace
{
const struct AnimationLibrary : Library
{
    AnimationLibrary()
    {
        describePlayback(*this);
        describeUpdaters(*this);
        describeDeformedMeshes(*this);
        publish();
    }
} animationLibrary;
} // namespace
} // namespace wrappers
