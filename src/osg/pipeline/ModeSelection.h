#pragma once

#include "Configuration.h"

#include <osg/ShaderComposer>

namespace osg::pipeline
{
/// An applied attribute's own component.
struct SceneComponent
{
    ref_ptr<ShaderComponent> component;
    /// The attribute's type and its member or unit. The built-in mode of that slot steps aside.
    StateAttribute::TypeMemberPair slot;
    bool enabled;

    bool operator==(const SceneComponent&) const = default;
};
/// The nearest to the drawable is last.
using SceneComponents = std::vector<SceneComponent>;

struct Selection
{
    ShaderComponents components;
    bool usesClipDistances = false;
};

/// The built-in modes that carry out a configuration, then the scene's components.
Selection selectModes(const Configuration& configuration, const SceneComponents& scene, bool isEs);

/// Only what places the vertices. With no root for the colour, that draws purple.
Selection selectFallbackModes(const Configuration& configuration);
} // namespace osg::pipeline
