#include "osg/legacy/PrimitiveConversion.h"

#include <gtest/gtest.h>

namespace primitiveConversionTest
{
using Indices = std::vector<std::uint32_t>;

Indices asList(GLenum mode, const Indices& indices, bool flat = false)
{
    Indices list;
    osg::legacy::appendAsList(mode, indices, flat, list);
    return list;
}

TEST(PrimitiveConversion, SmoothQuadsSplitFromCorner0ToCorner2)
{
    EXPECT_EQ(asList(GL_QUADS, {0, 1, 2, 3}), (Indices{0, 1, 2, 0, 2, 3}));
}

TEST(PrimitiveConversion, TheProvokingVertexEndsEveryTriangle)
{
    EXPECT_EQ(asList(GL_QUADS, {0, 1, 2, 3}, true), (Indices{0, 1, 3, 1, 2, 3}));
    EXPECT_EQ(asList(GL_QUAD_STRIP, {0, 1, 2, 3}, true), (Indices{0, 1, 3, 2, 0, 3}));
    EXPECT_EQ(asList(GL_POLYGON, {0, 1, 2, 3}, true), (Indices{1, 2, 0, 2, 3, 0}));
    EXPECT_EQ(asList(GL_TRIANGLE_FAN, {0, 1, 2, 3}, true), (Indices{0, 1, 2, 0, 2, 3}));
    EXPECT_EQ(asList(GL_TRIANGLE_STRIP, {0, 1, 2, 3, 4}, true), (Indices{0, 1, 2, 2, 1, 3, 2, 3, 4}));
}

TEST(PrimitiveConversion, LoopsAreClosed) { EXPECT_EQ(asList(GL_LINE_LOOP, {4, 5, 6}), (Indices{4, 5, 5, 6, 6, 4})); }

TEST(PrimitiveConversion, IncompletePrimitivesAreLeftOut)
{
    EXPECT_EQ(asList(GL_TRIANGLES, {0, 1, 2, 3}), (Indices{0, 1, 2}));
    EXPECT_EQ(asList(GL_LINES, {0, 1, 2}), (Indices{0, 1}));
    EXPECT_TRUE(asList(GL_QUAD_STRIP, {0, 1, 2}).empty());
    EXPECT_TRUE(asList(GL_LINE_LOOP, {0}).empty());
}

TEST(PrimitiveConversion, OnlyPrimitivesWithABadIndexAreDropped)
{
    Indices list{7};
    osg::legacy::appendValidAsList(GL_LINE_STRIP, Indices{0, 1, 9, 2, 0}, false, 3, list);
    EXPECT_EQ(list, (Indices{7, 0, 1, 2, 0}));
}

} // namespace primitiveConversionTest
