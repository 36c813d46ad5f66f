#include <osg/TransferFunction>

#include <gtest/gtest.h>

TEST(TransferFunction, BlendsBetweenItsColorsAndHoldsThemBeyond)
{
    const osg::ref_ptr<osg::TransferFunction1D> function = new osg::TransferFunction1D;
    EXPECT_EQ(function->getColor(3), osg::Vec4(1, 1, 1, 1));
    function->setColor(2, {1, 0, 0, 1});
    function->setColor(6, {0, 0, 1, 0});
    EXPECT_EQ(function->getColor(3), osg::Vec4(0.75f, 0, 0.25f, 0.75f));
    EXPECT_EQ(function->getColor(-9), osg::Vec4(1, 0, 0, 1));
    EXPECT_EQ(function->getColor(9), osg::Vec4(0, 0, 1, 0));
    EXPECT_EQ(function->getNumberImageCells(), 1024u);
}

TEST(TransferFunction, TheImageSpansTheRange)
{
    const osg::ref_ptr<osg::TransferFunction1D> function = new osg::TransferFunction1D;
    function->allocate(5);
    function->assign({{0, {0, 0, 0, 0}}, {1, {4, 0, 0, 0}}, {2, {0, 0, 0, 0}}});
    for (unsigned cell : {0, 1, 2, 3, 4}) EXPECT_EQ(function->getPixelValue(cell).r(), 2 * std::min(cell, 4 - cell));

    const osg::ref_ptr<osg::TransferFunction1D> copy = osg::clone(function.get());
    function->clear({0, 1, 0, 1});
    EXPECT_EQ(function->getPixelValue(2), osg::Vec4(0, 1, 0, 1));
    EXPECT_EQ(function->getMaximum(), 2);
    EXPECT_EQ(copy->getPixelValue(2).r(), 4);
}
