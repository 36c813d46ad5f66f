#pragma once

// The parts of the help and statistics screens.
//
// Their camera belongs to a context but to no view, so it has no update traversal. What changes in each frame is
// DYNAMIC and is changed by cull callbacks; all else is changed while the viewer's threads are stopped.

#include <osg/Camera>
#include <osg/Geometry>
#include <osgText/Text>
#include <osgViewer/ViewerBase>

#include <functional>
#include <span>

namespace osgViewer::hud
{

/// Draws its children in order, blended, over the picture. Higher orders draw later.
osg::ref_ptr<osg::Camera> makeCamera(int order);

/// Unless the camera has an open context, puts it in the viewer's first window, else its first context.
/// False if there is none.
bool attach(osg::Camera& camera, ViewerBase& viewer);

void detach(osg::Camera& camera);

/// The size of the camera's context in pixels; zero if it has none.
osg::Vec2 windowSizeOf(const osg::Camera& camera);

/// Shows the whole page, undistorted. The anchor, from (0, 0) to (1, 1), is the point that page and window share.
void fitPage(osg::Camera& camera, const osg::Vec2& window, const osg::Vec2& page, const osg::Vec2& anchor);

/// Writes UTF-8 in one font and size.
class Lettering
{
public:
    /// A missing font gives the default one, with no message.
    Lettering(const std::string& fontFile, float size);

    /// The position is the start of the first base line.
    osg::ref_ptr<osgText::Text> write(const std::string& words, const osg::Vec3& position,
                                      const osg::Vec4& color) const;
    float widthOf(const std::string& words) const;
    float size() const { return _size; }

private:
    osg::ref_ptr<osgText::Font> _font;
    float _size;
};

osg::ref_ptr<osg::Geometry> makeShape(GLenum mode, std::span<const osg::Vec3> vertices, const osg::Vec4& color);

/// A rectangle that hangs from its top left corner.
osg::ref_ptr<osg::Geometry> makePanel(const osg::Vec3& corner, float width, float height, const osg::Vec4& color);

/// Calls the function before each drawing of the drawable, which it may change.
void keepFresh(osg::Drawable& drawable, std::function<void()> refresh);

inline const osg::Vec4 white(1, 1, 1, 1), yellow(1, 1, 0, 1), panelColor(0, 0, 0, 0.4f);

} // namespace osgViewer::hud
