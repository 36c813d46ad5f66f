#pragma once

#include <osg/Camera>
#include <osg/Geometry>
#include <osg/Texture>

namespace osgShadow::core
{
/// Turns a depth map into greys. Its sampler is osgShadow_shownMap.
osg::Shader* makeMapDisplayShader();

/// A rectangle that a fragment shader paints from a texture on unit 0, whatever state it inherits.
osg::ref_ptr<osg::Geometry> makeMapQuad(osg::Texture& map, osg::Shader* painter, const osg::Vec2& corner = {-1, -1},
                                        const osg::Vec2& size = {2, 2});

/// Has an identity view and projection, clears nothing, and draws after the view.
osg::ref_ptr<osg::Camera> makeOverlayCamera();

/// Shows a depth map in the given place of a row along the bottom of the view.
osg::ref_ptr<osg::Camera> makeMapDisplay(osg::Texture& map, unsigned place);
} // namespace osgShadow::core
