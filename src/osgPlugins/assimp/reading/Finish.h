#pragma once

#include "Import.h"

namespace osgPlugins::models
{
/// A material of any format, in the terms of OpenGL's lighting.
struct Finish
{
    enum Alpha
    {
        Opaque,
        Masked,
        Blended,
        BlendedIfNeeded
    };

    osg::Vec4 ambient, diffuse, specular, emission;
    float shininess = 0;
    Alpha alpha = BlendedIfNeeded;
    float alphaCutoff = 0.5f;
    bool isUnlit = false;
};

/// `isTextured` says whether a diffuse map will be drawn.
Finish finishOf(const aiMaterial& material, Format format, bool isTextured);
} // namespace osgPlugins::models
