#include "Programs.h"
#include "support/Profile.h"

#include <osgDB/ReadFile>

namespace programs_test
{

struct OsgviewerPicture : test::ProfileTest, Programs
{};
TEST_ON_ALL_PROFILES(OsgviewerPicture);

TEST_P(OsgviewerPicture, IsWrittenWithoutADisplay)
{
    ASSERT_EQ(
        run(std::string(
                "osgviewer --screenshot out.png triangle.osgt --window 0 0 60 40 --clear-color 0,0,1 --profile ") +
            nameOf(GetParam())),
        0)
        << output;
    EXPECT_EQ(output, "");
    const osg::ref_ptr<osg::Image> picture = osgDB::readRefImageFile(folder.file("out.png"));
    ASSERT_TRUE(picture);
    ASSERT_EQ(picture->s(), 60);
    ASSERT_EQ(picture->t(), 40);
    EXPECT_EQ(picture->getColor(0u, 0u), osg::Vec4(0, 0, 1, 1));
    // The base is below, and the triangle is grey.
    EXPECT_GT(picture->getColor(22u, 10u).r(), 0.0f);
    EXPECT_EQ(picture->getColor(22u, 30u).r(), 0.0f);
}

struct ProgramTest : testing::Test, Programs
{};

TEST_F(ProgramTest, OsgviewerNamesAFileThatItCannotRead)
{
    folder.write("cut.osgt", std::string(triangle, 150));
    folder.write("notes.txt", "not a model");
    for (const std::string name : {"missing.osgt", "cut.osgt", "notes.txt"})
        expectOneMessage("--screenshot out.png triangle.osgt " + name, name);
    EXPECT_EQ(folder.read("out.png"), "");
}

TEST_F(ProgramTest, OsgviewerNamesAPictureThatItCannotWrite)
{
    expectOneMessage("triangle.osgt --screenshot nowhere/out.png", "nowhere/out.png");
    expectOneMessage("triangle.osgt --screenshot out.unknown", "out.unknown");
}

TEST_F(ProgramTest, OsgviewerSaysWhyItHasNoContext)
{
    expectOneMessage("triangle.osgt", "Cannot make a window");
    expectOneMessage("triangle.osgt --window 0 0 10 10", "Cannot make a window");
    expectOneMessage("triangle.osgt --screenshot out.png --gl-version 9.9", "OpenGL 9.9");
}

TEST_F(ProgramTest, OsgviewerNamesABadOption)
{
    expectOneMessage("", "no model");
    expectOneMessage("triangle.osgt --spin", "--spin");
    expectOneMessage("triangle.osgt --profile vulkan", "vulkan");
    expectOneMessage("triangle.osgt --screenshot", "--screenshot");
    expectOneMessage("triangle.osgt --clear-color 1,red,0", "1,red,0");
    expectOneMessage("triangle.osgt --window 0 0 0 10", "--window");
    expectOneMessage("triangle.osgt --borderless-window 0 0 0 10", "--borderless-window needs");
    expectOneMessage("triangle.osgt --speed 0", "--speed");
    expectOneMessage("triangle.osgt -p missing.path", "missing.path");
    expectOneMessage("triangle.osgt --device triangle.osgt", "not a Device");
    expectOneMessage("--dem missing.png", "missing.png");
}

TEST_F(ProgramTest, OsgviewerLooksFromTheStartOfAPath)
{
    // From the front, and so far to the left that the triangle is in the right half.
    folder.write("tour.path", "2 -1 -10 0 0.70710678 0 0 0.70710678\r\n3 50 -10 0 0.70710678 0 0 0.70710678\r\n");
    ASSERT_EQ(run("osgviewer triangle.osgt -p tour.path --screenshot out.png --window 0 0 40 40 --clear-color 0,0,1"),
              0)
        << output;
    const osg::ref_ptr<osg::Image> picture = osgDB::readRefImageFile(folder.file("out.png"));
    EXPECT_GT(picture->getColor(27u, 18u).r(), 0.0f);
    EXPECT_EQ(picture->getColor(18u, 18u).r(), 0.0f);
}

TEST_F(ProgramTest, OsgviewerShowsAPictureFlatOrAsTerrain)
{
    ASSERT_EQ(run("osgviewer triangle.osgt --screenshot out.png --window 0 0 40 40 --clear-color 0,0,1"), 0);
    for (const std::string option : {"--image", "--dem"})
    {
        ASSERT_EQ(run("osgviewer " + option + " out.png --screenshot again.png --window 0 0 40 40 --clear-color 1,0,0"),
                  0)
            << output;
        const osg::ref_ptr<osg::Image> shown = osgDB::readRefImageFile(folder.file("again.png"));
        bool hasBlue = false;
        for (unsigned int row = 0; row < 40; ++row) hasBlue |= shown->getColor(20u, row).b() > 0;
        EXPECT_TRUE(hasBlue) << option;
    }
}

TEST_F(ProgramTest, OsgviewerOptimizesAsTheEnvironmentSays)
{
    prefix = "OSG_OPTIMIZER=FASTER";
    run("osgviewer triangle.osgt --screenshot out.png --window 0 0 8 8");
    EXPECT_NE(output.find("FASTER"), std::string::npos) << output;
}

TEST_F(ProgramTest, OsgviewerListsItsOptions)
{
    EXPECT_EQ(run("osgviewer --help"), 0);
    for (const char* option : {"--screenshot", "--profile", "--window"})
        EXPECT_NE(output.find(option), std::string::npos) << option;
}

TEST_F(ProgramTest, OsgversionGivesTheVersionOfTheApi)
{
    EXPECT_EQ(run("osgversion --version-number"), 0);
    EXPECT_EQ(output, "3.6.5\n");
}

} // namespace programs_test
