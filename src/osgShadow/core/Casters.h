// The pass that draws a scene from the light.
#pragma once

#include <osg/Camera>
#include <osg/Texture2D>
#include <osgShadow/ShadowedScene>

namespace osgShadow::core
{
/// The scene's settings, or the default ones.
const ShadowSettings& settingsOf(const ShadowTechnique& technique);

/// A size with a side that is not positive is reported and replaced.
osg::Vec2s usableSize(osg::Vec2s size);
/// Lit beyond its edges, and read by comparison.
osg::ref_ptr<osg::Texture2D> makeDepthMap(osg::Vec2s size);

/// Draws the technique's scene into the map before the view, with the depth-only root.
osg::ref_ptr<osg::Camera> makeCasterCamera(const ShadowTechnique& technique, osg::Texture2D& map,
                                           osg::Camera::BufferComponent buffer = osg::Camera::DEPTH_BUFFER);

/// A look-up blends texels that lie up to one away along both axes, but a polygon offset's factor scales only the
/// steeper axis. So a surface that is not to shadow itself needs twice this factor.
constexpr float bilinearSlope = 1;

void offsetPolygons(osg::StateSet& casters, float factor, float units);
/// Meshes that have their back faces culled in the view show the light only those, which cannot shadow themselves.
void preferBackFaces(osg::StateSet& casters);

/// Culls the nodes with the casters' mask into the camera's stage, in the caster slot.
void cullCasters(osgUtil::CullVisitor& visitor, const ShadowTechnique& technique, osg::Camera& camera);
/// The same for any camera whose view matrix starts from the scene's coordinates.
void cullDepthPass(osgUtil::CullVisitor& visitor, osg::Camera& camera, osg::Node::NodeMask mask);

/// Culls the scene's children into the view. The state may be null.
void cullChildren(osgUtil::CullVisitor& visitor, const ShadowTechnique& technique, const osg::StateSet* state,
                  osg::Node::NodeMask mask = ~0u);

/// Null unless the camera has been culled for the current stage.
osgUtil::RenderStage* stageOf(osgUtil::CullVisitor& visitor, const osg::Camera& camera);
/// Gives the leaves that a camera from makeCasterCamera has just culled the projection that it has now.
void updateCulledProjection(osg::Camera& camera);

template<class... Pointers> void resizeAll(unsigned int maxSize, const Pointers&... objects)
{
    (osg::resizeGLObjectBuffers(objects, maxSize), ...);
}

template<class... Pointers> void releaseAll(osg::State* state, const Pointers&... objects)
{
    (osg::releaseGLObjects(objects, state), ...);
}
} // namespace osgShadow::core
