#pragma once

#include <osg/DisplaySettings>
#include <osg/Geometry>
#include <osg/Stencil>
#include <osg/Texture2D>
#include <osg/Viewport>

namespace osgUtil
{

/// Shares the pixels of a window between two eyes by rows, columns or a checkerboard, through the stencil buffer.
/// The pattern is a repeating texture with an alpha test, since core and ES contexts have no polygon stipple.
class Interlacer : public osg::Object
{
public:
    Interlacer();
    Interlacer(const Interlacer&, const osg::CopyOp&) : Interlacer() {}
    META_Object(osgUtil, Interlacer)

    /// Sets the stencil value to 1 at the right eye's pixels of the viewport, and to 0 at the left eye's.
    void drawPattern(osg::RenderInfo& renderInfo, osg::Viewport& viewport, osg::DisplaySettings::StereoMode mode);

    void releaseGLObjects(osg::State* state) const override { _quad->releaseGLObjects(state); }

    /// Stencil tests that pass the pixels of one eye.
    const osg::ref_ptr<osg::Stencil> leftEye = new osg::Stencil, rightEye = new osg::Stencil;

private:
    osg::ref_ptr<osg::Geometry> _quad = new osg::Geometry;
    osg::ref_ptr<osg::Vec2Array> _coordinates = new osg::Vec2Array(4);
    osg::ref_ptr<osg::Image> _pattern = new osg::Image;
};

} // namespace osgUtil
