#pragma once

#include "Model.h"

namespace osgPlugins::models
{
/// The StateSets from the root down to a drawable.
using StatePath = std::vector<const osg::StateSet*>;

/// What a path of StateSets comes to.
struct InheritedState
{
    explicit InheritedState(const StatePath& path);

    Look look;
    /// Whether a Geometry's colours take the place of the look's.
    bool showsColors = true;
    /// Of the first unit with a texture.
    unsigned textureUnit = 0;
    osg::Matrix textureMatrix;
};
} // namespace osgPlugins::models
