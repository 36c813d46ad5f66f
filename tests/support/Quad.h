#pragma once

#include <osg/Geometry>

namespace test
{

/// A square of two counter-clockwise triangles that faces +Z, with per-vertex normals (0, 0, 1), texture coordinates
/// from (0, 0) to (1, 1) on unit 0, and no colours. The default fills a Canvas.
osg::ref_ptr<osg::Geometry> makeQuad(float halfSize = 4.0f, const osg::Vec3& center = osg::Vec3());

/// The same with one overall colour.
osg::ref_ptr<osg::Geometry> makeQuad(const osg::Vec4& color, float halfSize = 4.0f,
                                     const osg::Vec3& center = osg::Vec3());

} // namespace test
