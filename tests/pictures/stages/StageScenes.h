#pragma once

#include "support/Canvas.h"

namespace stages
{

inline const osg::Vec4 red(1, 0, 0, 1), green(0, 1, 0, 1), blue(0, 0, 1, 1), white(1, 1, 1, 1);

inline osg::ref_ptr<osg::Geometry> unlitQuad(const osg::Vec4& color, float halfSize = 4, const osg::Vec3& center = {})
{
    osg::ref_ptr<osg::Geometry> quad = test::makeQuad(color, halfSize, center);
    quad->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    return quad;
}

inline osg::ref_ptr<osg::Group> groupOf(std::initializer_list<osg::ref_ptr<osg::Node>> children)
{
    osg::ref_ptr<osg::Group> group = new osg::Group;
    for (const osg::ref_ptr<osg::Node>& child : children) group->addChild(child.get());
    return group;
}

} // namespace stages
