#pragma once

#include <osg/Node>
#include <osg/Texture2D>

namespace tester
{

/// Each model fits a sphere of radius 1 about the origin. Ours have colours, and coordinates for two texture units.
osg::ref_ptr<osg::Node> makeKnot();
osg::ref_ptr<osg::Node> makeBall();
/// An open surface, whose back shows.
osg::ref_ptr<osg::Node> makeRibbon();
osg::ref_ptr<osg::Node> fitToUnitSphere(osg::Node* model);

/// A pattern for each unit, in a pixel format such as GL_RGBA. Every channel varies in its own way.
osg::ref_ptr<osg::Texture2D> makePattern(unsigned unit, GLenum format);

} // namespace tester
