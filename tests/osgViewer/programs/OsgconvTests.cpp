#include "Programs.h"

#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

namespace programs_test
{

struct Osgconv : testing::Test, Programs
{
    struct Gatherer : osg::NodeVisitor
    {
        Gatherer() : NodeVisitor(TRAVERSE_ALL_CHILDREN) {}
        void apply(osg::Geometry& geometry) override
        {
            geometries.emplace_back(&geometry);
            for (const osg::Vec3& corner : static_cast<osg::Vec3Array&>(*geometry.getVertexArray()))
                corners.push_back(corner * osg::computeLocalToWorld(getNodePath()));
        }
        std::vector<osg::ref_ptr<osg::Geometry>> geometries;
        std::vector<osg::Vec3> corners;
    };

    /// Converts to out.osgb, and gathers what that holds.
    void convert(const std::string& arguments)
    {
        ASSERT_EQ(run("osgconv " + arguments + " out.osgb"), 0) << output;
        model = osgDB::readRefNodeFile(folder.file("out.osgb"));
        ASSERT_TRUE(model);
        found.geometries.clear();
        found.corners.clear();
        model->accept(found);
    }

    void expectRefusal(const std::string& arguments, const std::string& words)
    {
        EXPECT_EQ(run("osgconv " + arguments), 1) << arguments;
        EXPECT_EQ(std::ranges::count(output, '\n'), 1) << output;
        EXPECT_NE(output.find(words), std::string::npos) << output;
    }

    osg::ref_ptr<osg::Node> model;
    Gatherer found;
};

TEST_F(Osgconv, TakesAModelThroughEveryFormat)
{
    std::string previous = "triangle.osgt";
    for (const std::string next : {"a.ive", "a.osg", "b.osgx", "'c d.OSGB'", "e.osgt"})
    {
        ASSERT_EQ(run("osgconv " + previous.append(" " + next)), 0) << output;
        previous = next;
    }
    convert(previous);
    EXPECT_EQ(found.corners, (std::vector<osg::Vec3>{{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}}));
}

TEST_F(Osgconv, ConvertsAnImage)
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(1, 1, 1, GL_RGB, GL_UNSIGNED_BYTE);
    image->setColor(osg::Vec4(1, 0, 1, 1), 0u);
    ASSERT_TRUE(osgDB::writeImageFile(*image, folder.file("in.png")));
    ASSERT_EQ(run("osgconv in.png between.osgb"), 0) << output;
    ASSERT_EQ(run("osgconv between.osgb out.png"), 0) << output;
    EXPECT_EQ(osgDB::readRefImageFile(folder.file("out.png"))->getColor(0u), osg::Vec4(1, 0, 1, 1));
    expectRefusal("in.png out.png --smooth", "for models");
}

TEST_F(Osgconv, TurnsThenScalesThenMoves)
{
    convert("triangle.osgt -t 10,0,0");
    std::filesystem::rename(folder.file("out.osgb"), folder.file("aside.osgb"));
    const std::pair<const char*, osg::Vec3> apexes[] = {
        {"-t 1,2,3", {1, 2, 4}},        {"-t 1,2,3 --use-world-frame", {11, 2, 4}},
        {"-s 2,2,2", {10, 0, 2}},       {"-s '2, +2, 2e0' --use-world-frame", {20, 0, 2}},
        {"-o 0,0,1--1,0,0", {9, 0, 0}}, {"-t 0,0,5 -s 1,3,1 -o -90-1,0,0", {0, 3, 5}}};
    for (const auto& [options, apex] : apexes)
    {
        convert(std::string("aside.osgb ") + options);
        ASSERT_EQ(found.corners.size(), 3u);
        EXPECT_LT((found.corners[2] - apex).length(), 1e-5) << options;
        EXPECT_EQ(static_cast<osg::Vec3Array*>(found.geometries[0]->getVertexArray())->back(), found.corners[2]);
    }
}

TEST_F(Osgconv, KeepsATransformAboveWhatItCannotMove)
{
    const osg::ref_ptr<osg::MatrixTransform> moving = new osg::MatrixTransform(osg::Matrix::translate(1, 0, 0));
    moving->addChild(osgDB::readRefNodeFile(folder.file("triangle.osgt")));
    ASSERT_TRUE(osgDB::writeNodeFile(*moving, folder.file("moving.osgb")));
    convert("moving.osgb -s 2,2,2 --use-world-frame");
    EXPECT_EQ(found.corners.at(2), osg::Vec3(2, 0, 2));
    EXPECT_EQ(model->asGroup()->getChild(0)->getOrCreateStateSet()->getMode(GL_NORMALIZE), osg::StateAttribute::ON);
}

TEST_F(Osgconv, EditsMeshes)
{
    convert("triangle.osgt --smooth --addMissingColours");
    EXPECT_EQ(static_cast<osg::Vec3Array*>(found.geometries.at(0)->getNormalArray())->at(2), -osg::Y_AXIS);
    EXPECT_EQ(found.geometries[0]->getColorBinding(), osg::Geometry::BIND_OVERALL);
    convert("triangle.osgt --simplify 2 --overallNormal");
    EXPECT_EQ(found.corners.size(), 4u);
    EXPECT_EQ(found.geometries.at(0)->getNormalBinding(), osg::Geometry::BIND_OVERALL);
}

TEST_F(Osgconv, OptimizesUnlessToldNotTo)
{
    convert("triangle.osgt triangle.osgt");
    EXPECT_EQ(found.geometries.size(), 1u);
    convert("triangle.osgt triangle.osgt --optimize OFF");
    EXPECT_EQ(found.geometries.size(), 2u);
    prefix = "OSG_OPTIMIZER=OFF";
    convert("triangle.osgt triangle.osgt");
    EXPECT_EQ(found.geometries.size(), 2u);
}

TEST_F(Osgconv, ReportsEachPassAndDrawsNoBarIntoAFile)
{
    convert("triangle.osgt triangle.osgt --optimize MERGE_GEOMETRY,INDEX_MESH --report");
    EXPECT_EQ(found.corners.size(), 3u);
    EXPECT_LT(output.find("MERGE_GEOMETRY"), output.find("INDEX_MESH"));
    EXPECT_NE(output.find("INDEX_MESH"), std::string::npos);
    EXPECT_EQ(output.find('\r'), std::string::npos);
}

TEST_F(Osgconv, DrawsABarOnATerminal)
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) GTEST_SKIP() << "no pseudo-terminal";
    const int held = open(ptsname(terminal), O_RDWR | O_NOCTTY); // what was written lasts while this end is open
    convert(std::string("triangle.osgt --optimize CHECK_GEOMETRY,MERGE_GEODES 2>") + ptsname(terminal));
    std::string shown(4096, ' ');
    EXPECT_GT(read(terminal, shown.data(), shown.size()), 0);
    EXPECT_NE(shown.find("###...............] MERGE_GEODES"), std::string::npos) << shown;
    close(held);
    close(terminal);
}

TEST_F(Osgconv, PassesOptionsToPlugins)
{
    convert("triangle.osgt -O Compressor=zlib");
    EXPECT_NE(folder.read("out.osgb").find("zlib"), std::string::npos);
}

TEST_F(Osgconv, KeepsTheOldFileWhenAnInputIsBad)
{
    folder.write("old.osgb", "precious");
    folder.write("cut.osgt", std::string(triangle, 150));
    folder.write("notes.txt", "not a model");
    for (const std::string name : {"missing.osgt", "cut.osgt", "notes.txt"})
    {
        expectRefusal(name + " old.osgb", name);
        expectRefusal("triangle.osgt " + name + " old.osgb", name);
    }
    EXPECT_EQ(folder.read("old.osgb"), "precious");
}

TEST_F(Osgconv, KeepsTheOldFileWhenAWriteFails)
{
    expectRefusal("triangle.osgt nowhere/out.osgb", "nowhere/out.osgb");
    expectRefusal("triangle.osgt out.unknown", "out.unknown");

    prefix = "ulimit -f 1 &&";
    for (const std::string name : {"old.osgt", "old.osgb", "old.osgx", "old.ive", "old.osg"})
    {
        folder.write(name, "precious");
        expectRefusal("triangle.osgt --simplify 100 " + name, name);
        EXPECT_EQ(folder.read(name), "precious");
    }
    // The input, the messages and the five old files: no temporary file is left.
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 7);
}

TEST_F(Osgconv, NamesABadOption)
{
    expectRefusal("", "no file");
    for (const std::string bad : {"--spin", "-s 1,2", "-s 1,0,1", "-t 1,2,3,4", "-t 1,nan,3", "-o 90", "-o 90-0,0,0",
                                  "--simplify 0,5", "--simplify -1", "--optimize FASTER", "-t"})
        expectRefusal("triangle.osgt out.osgb " + bad, bad.substr(bad.find(' ') + 1));
    expectRefusal("triangle.osgt out.osgb --optimize FASTER", "VERTEX_POSTTRANSFORM");
    EXPECT_EQ(folder.read("out.osgb"), "");
}

TEST_F(Osgconv, AnswersQuestions)
{
    for (const auto& [question, words] : {std::pair{"--help", "--optimize"},
                                          {"--formats", "extension osgb"},
                                          {"--format IVE", "extension ive"},
                                          {"--plugins", "osgdb_png"},
                                          {"--plugin osgdb_png.so", "extension png"}})
    {
        EXPECT_EQ(run(std::string("osgconv ") + question), 0) << question;
        EXPECT_NE(output.find(words), std::string::npos) << output;
    }
    expectRefusal("--format xyz", "xyz");
}

} // namespace programs_test
