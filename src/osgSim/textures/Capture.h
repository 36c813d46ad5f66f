#pragma once

#include <osg/Camera>
#include <osg/ShaderMode>
#include <osg/Texture2D>

#include <string_view>

namespace osgSim
{
/// An RGBA texture to draw into, with linear filters.
osg::ref_ptr<osg::Texture2D> makeTarget(int width, int height);

/// A camera that draws into the texture before the stage that visits it. Its matrices are used as they are given.
osg::ref_ptr<osg::Camera> makeCaptureCamera(osg::Texture2D& target);

/// The text of a mode in the folder glsl.
std::string modeSource(std::string_view name);
} // namespace osgSim
