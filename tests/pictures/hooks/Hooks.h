// What the tests of applications' subclasses share.
#pragma once

#include "support/Canvas.h"

#include <osg/Group>

#include <string>
#include <vector>

namespace hookTests
{
using Calls = std::vector<std::string>;

inline const osg::Vec4 red(1, 0, 0, 1), green(0, 1, 0, 1);

/// An unlit square, one unit either side of a point on the canvas's horizontal axis.
inline osg::ref_ptr<osg::Geometry> square(const osg::Vec4& color, float x = 0, float z = 0)
{
    osg::ref_ptr<osg::Geometry> geometry = test::makeQuad(color, 1, osg::Vec3(x, 0, z));
    geometry->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    return geometry;
}

inline osg::ref_ptr<osg::Group> groupOf(std::initializer_list<osg::ref_ptr<osg::Node>> children)
{
    osg::ref_ptr<osg::Group> group = new osg::Group;
    for (const osg::ref_ptr<osg::Node>& child : children) group->addChild(child.get());
    return group;
}

/// Has a canvas on the core profile, where the library takes the most short cuts past virtual functions.
class HookTest : public testing::Test
{
protected:
    Calls calls; ///< outlives the canvas, whose scene may write to it as it goes
    test::Canvas canvas{test::Profile::Core};
};
} // namespace hookTests
