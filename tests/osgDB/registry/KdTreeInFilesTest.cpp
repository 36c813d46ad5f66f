#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

#include <osg/Geode>
#include <osg/KdTree>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

#include <gtest/gtest.h>

TEST(KdTreeInFiles, IsLeftOutWithoutAWarning)
{
    const osg::ref_ptr<osg::Geode> model = new osg::Geode;
    model->addDrawable(osg::createTexturedQuadGeometry({}, {1, 0, 0}, {0, 1, 0}));
    model->getDrawable(0)->setShape(new osg::KdTree);
    const test::TemporaryFolder folder;
    for (const std::string extension : {"osgt", "osgb", "osg", "ive"})
    {
        const test::CapturedMessages messages;
        ASSERT_TRUE(osgDB::writeNodeFile(*model, folder.file("model." + extension)));
        const auto copy = osgDB::readRefFile<osg::Geode>(folder.file("model." + extension));
        ASSERT_TRUE(copy);
        EXPECT_FALSE(copy->getDrawable(0)->getShape());
        EXPECT_EQ(messages.text(), "");
    }
}
