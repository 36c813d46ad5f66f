#pragma once

#include <osgUtil/CullVisitor>

namespace osgUtil
{

/// The stage that a visitor fills for a Camera node. It is kept in the camera's rendering cache, with its render
/// target, for as long as both live. A new one has the class of the visitor's root stage.
RenderStage& stageOfCamera(osg::Camera& camera, CullVisitor& visitor);

} // namespace osgUtil
