#include "Scenes.h"
#include "support/CapturedMessages.h"

#include <osg/Billboard>
#include <osg/Camera>
#include <osg/PagedLOD>
#include <osg/Projection>
#include <osg/Switch>
#include <osgUtil/IntersectVisitor>

namespace intersect_test
{

/// At z = 10, looking down. The plane z = 0 is seen from -10 to 10, in 100 pixels.
osg::ref_ptr<osg::Camera> cameraOver(std::initializer_list<osg::Node*> children)
{
    osg::ref_ptr<osg::Camera> camera = above(new osg::Camera, children);
    camera->setViewport(0, 0, 100, 100);
    camera->setProjectionMatrixAsFrustum(-1, 1, -1, 1, 1, 21);
    camera->setViewMatrix(osg::Matrix::translate(0, 0, -10));
    return camera;
}

std::vector<double> heightsFound(osg::Node& scene, IntersectionVisitor& visitor)
{
    visitor.setIntersector(downAt());
    scene.accept(visitor);
    std::vector<double> heights;
    for (const auto& hit : static_cast<Segment*>(visitor.getIntersector())->getIntersections())
        heights.push_back(std::round(hit.getWorldIntersectPoint().z()));
    return heights;
}

TEST(IntersectionVisitor, AllFramesFindTheSamePoint)
{
    const auto camera = cameraOver({moved(osg::Matrix::rotate(1, 0, 0, 1), squareAt(0))});
    for (Segment* segment : {new Segment(Intersector::WINDOW, 52, 51), new Segment(Intersector::PROJECTION, 0.04, 0.02),
                             new Segment(Intersector::VIEW, {0, 0, 0}, {0.8, 0.4, -20}), downAt(0.4, 0.2)})
        EXPECT_CLOSE(hitsOf(*camera, segment).at(0).getWorldIntersectPoint(), {0.4, 0.2, 0});
}

TEST(IntersectionVisitor, FindsOverlaysThroughTheirOwnMatrices)
{
    const osg::Matrix flat = osg::Matrix::ortho2D(-1, 1, -1, 1);
    osg::Camera* hud = above(new osg::Camera, {squareAt(0)});
    hud->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    hud->setProjectionMatrix(flat);
    osg::MatrixTransform* absolute = above(new osg::MatrixTransform, {squareAt(0)});
    absolute->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    const auto camera =
        cameraOver({above(new osg::Group, {hud, above(new osg::Projection(flat), {absolute}), squareAt(0)})});

    const auto hits = hitsOf(*camera, new Segment(Intersector::WINDOW, 90, 70));
    ASSERT_EQ(hits.size(), 2u);
    for (const auto& hit : hits) EXPECT_CLOSE(hit.getLocalIntersectPoint(), {0.8, 0.4, 0});
}

TEST(IntersectionVisitor, BillboardsFaceTheStartOfTheSegment)
{
    const osg::ref_ptr<osg::Billboard> sign = new osg::Billboard;
    sign->addDrawable(osg::createTexturedQuadGeometry({-1, 0, -1}, {2, 0, 0}, {0, 0, 2}), {5, 0, 0});
    const auto hit = hitsOf(*sign, new Segment({15, 0, 0.5}, {0, 0, 0.5})).at(0);
    EXPECT_CLOSE(hit.getWorldIntersectPoint(), {5, 0, 0.5});
    EXPECT_CLOSE(hit.getWorldIntersectNormal(), {1, 0, 0});
}

TEST(IntersectionVisitor, SkipsWhatIsOffMaskedOrFlattened)
{
    const osg::ref_ptr<osg::Switch> scene = above(
        new osg::Switch, {squareAt(1), squareAt(2), squareAt(3), moved(osg::Matrix::scale(0, 0, 0), squareAt(4))});
    scene->setValue(0, false);
    scene->getChild(1)->setNodeMask(2);
    IntersectionVisitor visitor;
    scene->accept(visitor);
    visitor.setTraversalMask(1);
    EXPECT_EQ(heightsFound(*scene, visitor), std::vector{3.0});
    visitor.reset();
    EXPECT_FALSE(visitor.getIntersector()->containsIntersections());
}

TEST(IntersectionVisitor, ChoosesTheFinestLevelOrTheEyes)
{
    for (const osg::ref_ptr<osg::LOD>& lod : std::vector<osg::ref_ptr<osg::LOD>>{new osg::LOD, new osg::PagedLOD})
    {
        lod->addChild(squareAt(1), 50, 500);
        lod->addChild(squareAt(2), 0, 50);
        IntersectionVisitor visitor;
        visitor.setReferenceEyePoint({0, 0, 100});
        EXPECT_EQ(heightsFound(*lod, visitor), std::vector{2.0});
        visitor.setLODSelectionMode(IntersectionVisitor::USE_EYE_POINT_FOR_LOD_LEVEL_SELECTION);
        EXPECT_EQ(heightsFound(*lod, visitor), std::vector{1.0});
    }
}

TEST(IntersectionVisitor, ReadsAMissingLevelOrFallsBackOnTheLastLoaded)
{
    struct Reader : IntersectionVisitor::ReadCallback
    {
        osg::ref_ptr<osg::Node> readNodeFile(const std::string& name) override
        {
            ++reads;
            return name == "tiles/fine" ? squareAt(2) : nullptr;
        }
        int reads = 0;
    };
    const osg::ref_ptr<osg::PagedLOD> lod = new osg::PagedLOD;
    lod->addChild(squareAt(1), 50, 500);
    lod->setRange(1, 0, 50);
    lod->setFileName(1, "fine");
    auto* reader = new Reader;
    IntersectionVisitor visitor(nullptr, reader);
    EXPECT_EQ(heightsFound(*lod, visitor), std::vector{1.0});
    lod->setDatabasePath("tiles/");
    EXPECT_EQ(heightsFound(*lod, visitor), std::vector{2.0});
    EXPECT_EQ(lod->getNumChildren(), 1u);

    visitor.setDoDummyTraversal(true);
    EXPECT_TRUE(heightsFound(*lod, visitor).empty());
    EXPECT_EQ(reader->reads, 3);
}

/// Logs its calls, and those of its clones.
struct LoggingSegment : Segment
{
    LoggingSegment(const osg::Vec3d& from, const osg::Vec3d& to, std::string& calls, Segment* parent = nullptr)
        : Segment(MODEL, from, to, parent), log(calls)
    {}

    Intersector* clone(IntersectionVisitor& iv) override
    {
        log += "clone ";
        const osg::Matrix toLocal = getTransformation(iv, _coordinateFrame);
        return new LoggingSegment(_start * toLocal, _end * toLocal, log, this);
    }
    bool enter(const osg::Node& node) override
    {
        log += "enter ";
        return Segment::enter(node);
    }
    void leave() override { log += "leave "; }
    void intersect(IntersectionVisitor& iv, osg::Drawable* drawable) override
    {
        log += "drawable ";
        Segment::intersect(iv, drawable);
    }
    void intersect(IntersectionVisitor& iv, osg::Drawable* drawable, const osg::Vec3d& s, const osg::Vec3d& e) override
    {
        log += "clipped ";
        Segment::intersect(iv, drawable, s, e);
    }

    std::string& log;
};

TEST(IntersectionVisitor, CallsEveryOverrideOfAnIntersector)
{
    osg::Geode* geode = above(new osg::Geode, {squareAt(0)});
    const osg::ref_ptr<osg::Node> scene = moved(osg::Matrix::translate(0, 0, 1), geode);
    std::string log;
    const auto hits = hitsOf(*scene, new LoggingSegment({0.3, 0.2, 9}, {0.3, 0.2, -9}, log));
    EXPECT_EQ(log, "enter clone enter drawable clipped leave leave ");
    EXPECT_EQ(hits.at(0).nodePath.back(), geode);
}

TEST(IntersectorGroup, GivesEachMemberWhatItFindsAlone)
{
    Random random(5);
    const osg::ref_ptr<osg::Group> scene = new osg::Group;
    for (int i = 0; i < 8; ++i)
        scene->addChild(moved(osg::Matrix::translate(random.point() * 4), above(new osg::Group, {squareAt(0)})));
    auto* group = new osgUtil::IntersectorGroup;
    for (int i = 0; i < 40; ++i) group->addIntersector(downAt(random.number() * 5, i * 0.2 - 4));
    IntersectionVisitor visitor(group);
    scene->accept(visitor);

    EXPECT_TRUE(group->containsIntersections());
    for (const auto& member : group->getIntersectors())
    {
        auto& segment = static_cast<Segment&>(*member);
        EXPECT_EQ(segment.getIntersections().size(),
                  hitsOf(*scene, new Segment(segment.getStart(), segment.getEnd())).size());
        EXPECT_FALSE(segment.disabled());
    }
    visitor.reset();
    EXPECT_FALSE(group->containsIntersections());
}

TEST(IntersectVisitor, SortsTheHitsOfAnyNumberOfSegments)
{
    const osg::ref_ptr<osg::Node> scene =
        above(new osg::Group, {squareAt(0), moved(osg::Matrix::scale(5, 5, 5), above(new osg::Geode, {squareAt(1)}))});
    osgUtil::IntersectVisitor visitor;
    std::vector<osg::ref_ptr<osg::LineSegment>> segments;
    for (int i = 0; i < 40; ++i)
    {
        segments.emplace_back(new osg::LineSegment({i - 35.3, 0.2, 10}, {i - 35.3, 0.2, -10}));
        visitor.addLineSegment(segments.back().get());
    }
    scene->accept(visitor);
    EXPECT_EQ(visitor.getNumHits(segments[3].get()), 0);
    EXPECT_EQ(visitor.getNumHits(segments[39].get()), 1);
    const auto& hits = visitor.getHitList(segments[35].get());
    ASSERT_EQ(hits.size(), 2u);
    EXPECT_EQ(hits[0].getRatio(), 0.25f);
    EXPECT_TRUE(hits[0].getGeode());
    EXPECT_CLOSE(hits[0].getWorldIntersectPoint(), {-0.3, 0.2, 5});
    EXPECT_CLOSE(hits[0].getWorldIntersectNormal(), {0, 0, 1});
    visitor.reset();
    EXPECT_FALSE(visitor.hits());
}

TEST(IntersectVisitor, WarnsOfASegmentWithNoLength)
{
    const test::CapturedMessages messages;
    const osg::ref_ptr<osg::LineSegment> point = new osg::LineSegment;
    osgUtil::IntersectVisitor().addLineSegment(point.get());
    EXPECT_TRUE(messages.contains("no length"));
}

TEST(PickVisitor, PicksTheSceneAndAnOverlay)
{
    osg::Camera* hud = above(new osg::Camera, {squareAt(0)});
    hud->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    hud->setProjectionMatrixAsOrtho2D(-1, 1, -1, 1);
    const auto camera = cameraOver({hud, squareAt(0)});
    osgUtil::PickVisitor visitor(camera->getViewport(), camera->getProjectionMatrix(), camera->getViewMatrix(), 52, 51);
    camera->traverse(visitor);

    ASSERT_EQ(visitor.getSegHitList().size(), 2u);
    for (const auto& [segment, hits] : visitor.getSegHitList())
        EXPECT_CLOSE(hits.at(0).getWorldIntersectPoint(),
                     osg::Vec3d(0.4, 0.2, 0) * (hits[0].getNodePath()[0] == hud ? 0.1 : 1));
}

} // namespace intersect_test
