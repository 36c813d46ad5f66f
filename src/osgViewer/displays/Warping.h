// The parts of a display that draws the scene into textures first, and then shows those on a mesh.
#pragma once

#include <osgViewer/View>

namespace osgViewer
{

/// A part of a window, in pixels.
struct WindowArea
{
    int x, y, width, height;
};

/// A window over the whole screen. Null, after one message, if it cannot be opened.
osg::ref_ptr<osg::GraphicsContext> openWholeScreen(osg::DisplaySettings* settings, unsigned int screenNum);

/// For a camera that draws one picture, though the view's settings may ask for stereo.
osg::ref_ptr<osg::DisplaySettings> withoutStereo(const osg::DisplaySettings* settings);

/// Adds a slave that draws the view's scene into a texture, before the cameras that draw into the window.
osg::Camera& addTextureSlave(View& view, osg::GraphicsContext* context, int width, int height, osg::Texture* texture,
                             unsigned int face = 0, const osg::Matrixd& viewOffset = {});

/// Adds a slave that shows only the mesh, unlit and on black. Its projection is in the area's pixels.
osg::Camera& addMeshSlave(View& view, osg::GraphicsContext* context, const WindowArea& area, osg::Node* mesh,
                          osg::Texture* texture);

} // namespace osgViewer
