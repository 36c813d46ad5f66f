#include "support/CapturedMessages.h"

#include <osgUtil/DelaunayTriangulator>

#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <random>

namespace delaunay_test
{

using Points = std::vector<osg::Vec3>;
using Constraint = osg::ref_ptr<osgUtil::DelaunayConstraint>;
using Triangulator = osg::ref_ptr<osgUtil::DelaunayTriangulator>;
using Whole = __int128;

// The points of these tests have whole coordinates, so integers give a second, exact opinion.
Whole twiceArea(const osg::Vec3d& a, const osg::Vec3d& b, const osg::Vec3d& c)
{
    return Whole(b.x() - a.x()) * Whole(c.y() - a.y()) - Whole(b.y() - a.y()) * Whole(c.x() - a.x());
}

bool isInCircle(const osg::Vec3d& a, const osg::Vec3d& b, const osg::Vec3d& c, const osg::Vec3d& d)
{
    const auto lift = [&](const osg::Vec3d& p) {
        const auto x = Whole(p.x() - d.x()), y = Whole(p.y() - d.y());
        return x * x + y * y;
    };
    return lift(a) * twiceArea(d, b, c) + lift(b) * twiceArea(d, c, a) + lift(c) * twiceArea(d, a, b) > 0;
}

bool liesOn(const osg::Vec3& p, const osg::Vec3& a, const osg::Vec3& b)
{
    return twiceArea(a, b, p) == 0 && (osg::Vec3d(p) - osg::Vec3d(a)) * (osg::Vec3d(p) - osg::Vec3d(b)) <= 0;
}

Constraint makeLine(GLenum mode, const Points& points)
{
    Constraint line = new osgUtil::DelaunayConstraint;
    line->setVertexArray(new osg::Vec3Array(points.begin(), points.end()));
    line->addPrimitiveSet(new osg::DrawArrays(mode, 0, GLsizei(points.size())));
    return line;
}

Triangulator makeTriangulator(const Points& points)
{
    return new osgUtil::DelaunayTriangulator(new osg::Vec3Array(points.begin(), points.end()), new osg::Vec3Array);
}

/// Checks that the triangles fill the hull, use every point, follow the lines and are otherwise Delaunay's.
void expectSound(osgUtil::DelaunayTriangulator& result, const Points& lineEnds)
{
    const osg::Vec3Array& points = *result.getInputPointArray();
    const osg::DrawElementsUInt& corners = *result.getTriangles();
    std::map<std::pair<GLuint, GLuint>, GLuint> apexes;
    for (std::size_t i = 0; i < corners.size(); ++i)
    {
        const GLuint a = corners[i], b = corners[i - i % 3 + (i + 1) % 3], c = corners[i - i % 3 + (i + 2) % 3];
        ASSERT_TRUE(twiceArea(points[a], points[b], points[c]) > 0);
        ASSERT_TRUE(apexes.emplace(std::pair(a, b), c).second);
    }
    std::size_t hullEdges = 0;
    std::vector<double> covered(lineEnds.size() / 2);
    for (const auto& [edge, apex] : apexes)
    {
        const osg::Vec3 &a = points[edge.first], &b = points[edge.second];
        const auto twin = apexes.find({edge.second, edge.first});
        bool isFixed = false;
        for (std::size_t i = 0; i < lineEnds.size(); i += 2)
        {
            if (!liesOn(a, lineEnds[i], lineEnds[i + 1]) || !liesOn(b, lineEnds[i], lineEnds[i + 1])) continue;
            isFixed = true;
            covered[i / 2] += (osg::Vec3d(b) - osg::Vec3d(a)).length() / (twin == apexes.end() ? 1 : 2);
        }
        if (twin != apexes.end())
        {
            ASSERT_TRUE(isFixed || !isInCircle(a, b, points[apex], points[twin->second]));
            continue;
        }
        ++hullEdges;
        for (const osg::Vec3& point : points) ASSERT_TRUE(twiceArea(a, b, point) >= 0);
    }
    EXPECT_EQ(corners.size() / 3, 2 * points.size() - 2 - hullEdges);
    for (std::size_t i = 0; i < covered.size(); ++i)
        EXPECT_NEAR(covered[i], (osg::Vec3d(lineEnds[2 * i]) - osg::Vec3d(lineEnds[2 * i + 1])).length(), 1e-5);
}

/// Small grids are full of repeated points, lines and circles. The last kind is nearly one line, and very long.
Points randomPoints(std::mt19937& random, int kind, std::size_t count)
{
    Points points(count);
    const unsigned int range = kind == 0 ? 5 : kind == 1 ? 16 : 1 << 22;
    for (osg::Vec3& point : points)
    {
        const auto x = float(random() % range);
        point.set(x, kind == 3 ? 3 * x + float(random() % 2) : float(random() % range), 0);
    }
    return points;
}

/// The ends of lines, none of which crosses another.
Points randomLines(std::mt19937& random, int kind)
{
    const auto parts = [](const osg::Vec3* line, const osg::Vec3* ends) {
        return twiceArea(line[0], line[1], ends[0]) * twiceArea(line[0], line[1], ends[1]) < 0;
    };
    Points ends;
    for (int attempt = 0; attempt < 8; ++attempt)
    {
        const Points line = randomPoints(random, kind, 2);
        bool crosses = false;
        for (std::size_t i = 0; i < ends.size(); i += 2)
            crosses |= parts(line.data(), &ends[i]) && parts(&ends[i], line.data());
        if (!crosses) ends.insert(ends.end(), line.begin(), line.end());
    }
    return ends;
}

TEST(Delaunay, RandomPointsAndLinesGiveASoundTriangulation)
{
    const test::CapturedMessages messages;
    for (int seed = 0; seed < 160 && !HasFailure(); ++seed)
    {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const Triangulator triangulator = makeTriangulator(randomPoints(random, seed % 4, 12 + random() % 70));
        const Points lines = seed % 3 == 0 ? Points() : randomLines(random, seed % 4);
        triangulator->addInputConstraint(makeLine(GL_LINES, lines).get());
        ASSERT_TRUE(triangulator->triangulate());
        expectSound(*triangulator, lines);
    }
    EXPECT_EQ(messages.text(), "");
}

TEST(Delaunay, ABendTooSlightForDoublesStillMakesATriangle)
{
    EXPECT_TRUE(makeTriangulator({{1e-30f, 0, 0}, {1e10f, 1e10f, 0}, {2e10f, 2e10f, 0}})->triangulate());
}

TEST(Delaunay, BadPointsAreNamedAndLeftAsTheyWere)
{
    const test::CapturedMessages messages;
    const Triangulator inLine = makeTriangulator({{3, 3, 0}, {1, 1, 0}, {2, 2, 0}, {0, 0, 0}, {1, 1, 5}});
    EXPECT_FALSE(inLine->triangulate());
    EXPECT_EQ(inLine->getInputPointArray()->front(), osg::Vec3(3, 3, 0));
    EXPECT_FALSE(makeTriangulator({})->triangulate());
    EXPECT_EQ(messages.count("not in line"), 2);
    EXPECT_FALSE(makeTriangulator({{0, 0, 0}, {NAN, 1, 0}, {1, 0, 0}})->triangulate());
    EXPECT_TRUE(messages.contains("point 1 is not finite"));
}

TEST(Delaunay, ALoopTakesOverItsTriangles)
{
    const Triangulator land = makeTriangulator({{4, 0, 0}, {0, 0, 1}, {4, 4, 0}, {0, 4, 0}, {0, 0, 2}});
    const Constraint lake = makeLine(GL_LINE_LOOP, {{1, 1, 5}, {3, 1, 5}, {2, 3, 5}});
    EXPECT_EQ(lake->windingNumber({2, 2, 0}), -1);
    EXPECT_TRUE(lake->outside({0, 1, 0}));
    land->addInputConstraint(lake.get());
    ASSERT_TRUE(land->triangulate());
    EXPECT_EQ(land->getInputPointArray()->front(), osg::Vec3(0, 0, 1));

    land->removeInternalTriangles(lake.get());
    EXPECT_EQ(land->getTriangles()->size(), 21u);
    EXPECT_EQ(land->getOutputNormalArray()->size(), 7u);
    const osg::ref_ptr<osg::Vec3Array> water = lake->getPoints(land->getInputPointArray());
    EXPECT_EQ(water->asVector(), (Points{{1, 1, 5}, {3, 1, 5}, {2, 3, 5}}));
    EXPECT_EQ(lake->makeDrawable()->asVector(), (std::vector<GLuint>{0, 1, 2}));
}

TEST(Delaunay, CrossingLinesAreReportedUntilTheirOverlapsAreHandled)
{
    const Constraint roads = makeLine(GL_LINE_STRIP, {{0, 0, 0}, {8, 8, 0}});
    roads->merge(makeLine(GL_LINE_LOOP, {{0, 8, 0}, {8, 0, 0}, {4, 0, 0}, {0, 4, 0}}).get());
    const test::CapturedMessages messages;
    for (const bool isHandled : {false, true})
    {
        if (isHandled) roads->handleOverlaps();
        const Triangulator land = makeTriangulator({});
        land->addInputConstraint(roads.get());
        ASSERT_TRUE(land->triangulate());
        EXPECT_EQ(messages.count("lacks 2 constraint line(s)"), 1);
        if (isHandled) expectSound(*land, {{0, 0, 0}, {8, 8, 0}, {0, 8, 0}, {8, 0, 0}, {4, 0, 0}, {0, 4, 0}});
    }
}

TEST(Delaunay, ALineSkipsTheVerticesRemovedFromIt)
{
    const Constraint road = makeLine(GL_LINE_STRIP, {{0, 2, 0}, {2, 2, 0}, {5, 2, 0}});
    road->removeVerticesInside(makeLine(GL_LINE_LOOP, {{1, 1, 0}, {2, 3, 0}, {3, 1, 0}}).get());
    EXPECT_EQ(static_cast<osg::Vec3Array*>(road->getVertexArray())->asVector(), (Points{{0, 2, 0}, {5, 2, 0}}));
    EXPECT_EQ(road->getPrimitiveSet(0)->getNumIndices(), 2u);
}

} // namespace delaunay_test
