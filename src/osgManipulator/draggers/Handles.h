#pragma once

// The pieces of the default geometry.

#include <osg/Geode>
#include <osg/Geometry>
#include <osg/LineWidth>
#include <osg/ShapeDrawable>
#include <osgManipulator/Dragger>

namespace osgManipulator
{
osg::ref_ptr<osg::Geode> geodeOf(std::initializer_list<osg::ref_ptr<osg::Drawable>> drawables);

/// Normals are bound to each vertex, or overall if there is just one.
osg::ref_ptr<osg::Geometry> meshOf(GLenum mode, const std::vector<osg::Vec3>& vertices,
                                   const std::vector<osg::Vec3>& normals = {});

/// Unlit, and 2 pixels wide unless there is a width.
osg::ref_ptr<osg::Geode> linesOf(GLenum mode, const std::vector<osg::Vec3>& vertices, osg::LineWidth* width = nullptr);

/// An unlit square in y = 0, round the origin.
osg::ref_ptr<osg::Geode> squareOf(float side);

osg::ref_ptr<osg::Drawable> solid(osg::Shape* shape);
/// A cylinder with no ends.
osg::ref_ptr<osg::Drawable> tube(osg::Cylinder* cylinder);
osg::ref_ptr<osg::Drawable> onlyForPicking(osg::ref_ptr<osg::Drawable> drawable);

/// A shaft with a head at each end, as two nodes.
void addDoubleArrow(osg::Group& parent, const osg::Vec3d& start, const osg::Vec3d& end);

/// On the unit circle round z, at so many turns from x.
osg::Vec3 onCircle(double turns);

osg::Matrix turning(const osg::Vec3d& from, const osg::Vec3d& to);

/// Makes the meshes of the ShapeDrawables below a dragger follow an edit to their shape.
void reshape(osg::Node& dragger, const osg::Shape* shape);

/// Makes a dragger a part of another, and a child of `holder`, which is that one if null.
template<class Part> Part* adopt(CompositeDragger& whole, Part* part, osg::Group* holder = nullptr)
{
    (holder ? holder : &whole)->addChild(part);
    whole.addDragger(part);
    part->setParentDragger(whole.getParentDragger());
    return part;
}

/// Gives three parts the same handles, which are made along `axis`, and turns and colours them for x, y and z.
template<class Part>
void arrangeOnAxes(std::initializer_list<osg::ref_ptr<Part>> parts, const osg::Vec3d& axis,
                   std::initializer_list<osg::ref_ptr<osg::Geode>> handles)
{
    int index = 0;
    for (const osg::ref_ptr<Part>& part : parts)
    {
        osg::Vec3d direction;
        direction[index++] = 1;
        part->setMatrix(turning(axis, direction));
        part->setColor(osg::Vec4(direction, 1));
        for (const osg::ref_ptr<osg::Geode>& handle : handles) part->addChild(handle);
    }
}
} // namespace osgManipulator
