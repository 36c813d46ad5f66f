#pragma once

#include "support/Canvas.h"
#include "support/CapturedMessages.h"

#include <osg/Geometry>

#include <initializer_list>

namespace squares
{

inline const osg::Vec3 red(1, 0, 0), green(0, 1, 0), blue(0, 0, 1);

template<class ArrayType> ArrayType* arrayOf(std::initializer_list<typename ArrayType::ElementDataType> values)
{
    return new ArrayType(values.begin(), values.end());
}

/// Unlit and red, with no primitive sets. Vertices 0 to 3 go round the left half of the canvas, and 4 to 7 the right.
inline osg::ref_ptr<osg::Geometry> makeHalves()
{
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(arrayOf<osg::Vec3Array>(
        {{-4, -4, 0}, {0, -4, 0}, {0, 4, 0}, {-4, 4, 0}, {0, -4, 0}, {4, -4, 0}, {4, 4, 0}, {0, 4, 0}}));
    geometry->setColorArray(arrayOf<osg::Vec3Array>({red}), osg::Array::BIND_OVERALL);
    geometry->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    return geometry;
}

/// Looks on both sides of either diagonal of each half.
inline testing::AssertionResult halvesAre(const test::Canvas& canvas, const osg::Vec3& left, const osg::Vec3& right)
{
    for (const int x : {4, 28, 36, 60})
        if (auto result = test::pixelIs(canvas, x, 32, x < 32 ? left : right); !result) return result;
    return testing::AssertionSuccess();
}

} // namespace squares
