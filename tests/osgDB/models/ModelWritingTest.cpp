#include "ModelFiles.h"

#include "support/Quad.h"

#include <osg/MatrixTransform>
#include <osg/Switch>
#include <osgDB/FileUtils>

#include <locale>
#include <random>
#include <sstream>

namespace test::models
{
namespace
{
using ModelWriting = ModelTest;

constexpr const char* writtenNames[] = {"a.gltf", "a.glb", "a.obj", "a.stl", "a.ply"};

/// Two placed copies of some coloured triangles.
osg::ref_ptr<osg::Node> randomScene(unsigned seed, int triangles)
{
    std::mt19937 random(seed);
    const auto fraction = [&] { return float(random() % 256) / 255; };
    const osg::ref_ptr<osg::Vec3Array> positions = new osg::Vec3Array, normals = new osg::Vec3Array;
    const osg::ref_ptr<osg::Vec4Array> colors = new osg::Vec4Array;
    const osg::ref_ptr<osg::Vec2Array> uvs = new osg::Vec2Array;
    for (int i = 0; i < 3 * triangles; ++i)
    {
        positions->push_back({fraction(), fraction(), fraction()});
        colors->push_back({fraction(), fraction(), fraction(), 1});
        uvs->push_back({fraction(), fraction()});
        if (i % 3 < 2) continue;
        osg::Vec3 normal = (positions->at(i - 1) - positions->at(i - 2)) ^ (positions->at(i) - positions->at(i - 2));
        normal.normalize();
        normals->insert(normals->end(), 3, normal);
    }
    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(positions.get());
    geometry->setNormalArray(normals.get(), osg::Array::BIND_PER_VERTEX);
    geometry->setColorArray(colors.get(), osg::Array::BIND_PER_VERTEX);
    geometry->setTexCoordArray(0, uvs.get());
    geometry->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 0, 3 * triangles));

    osg::ref_ptr<osg::Group> root = new osg::Group;
    for (int copy = 1; copy <= 2; ++copy)
    {
        auto* place =
            new osg::MatrixTransform(osg::Matrix::scale(copy, 2, 1) * osg::Matrix::rotate(fraction(), 1, 2, 3) *
                                     osg::Matrix::translate(copy, fraction(), 0));
        place->addChild(geometry.get());
        root->addChild(place);
    }
    return root;
}

void expectSameCorners(const Contents& actual, const Contents& expected, bool withLooks)
{
    ASSERT_EQ(actual.corners.size(), expected.corners.size());
    for (std::size_t i = 0; i < actual.corners.size(); ++i)
    {
        EXPECT_CLOSE(actual.corners[i].position, expected.corners[i].position);
        EXPECT_CLOSE(actual.corners[i].normal, expected.corners[i].normal, 1e-4);
        if (!withLooks) continue;
        EXPECT_TRUE(numbersNear(actual.corners[i].color, expected.corners[i].color, 4, 1e-5));
        EXPECT_TRUE(numbersNear(actual.corners[i].uv, expected.corners[i].uv, 2, 1e-6));
    }
}

struct GermanNumbers : std::numpunct<char>
{
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

TEST_F(ModelWriting, RandomScenesReadBackTheSame)
{
    for (unsigned seed = 1; seed <= 4; ++seed)
        for (const std::string name : writtenNames)
        {
            const std::string options = seed % 2 ? "" : "noRotation binary";
            SCOPED_TRACE(testing::Message() << name << ", seed " << seed);
            const osg::ref_ptr<osg::Node> scene = randomScene(seed, 5);
            ASSERT_EQ(write(*scene, name, options).message(), "");
            expectSameCorners(Contents(readSaved(name, options)), Contents(scene), name != "a.stl");
        }
    EXPECT_EQ(messages.text(), "");
}

TEST_F(ModelWriting, TheLocaleOfStreamsChangesNothing)
{
    const osg::ref_ptr<osg::Node> scene = randomScene(1, 400);
    for (const std::string name : writtenNames)
    {
        write(*scene, name);
        const std::string usual = folder.read(name);
        const std::locale previous = std::locale::global(std::locale(std::locale::classic(), new GermanNumbers));
        write(*scene, name);
        const Contents german(readSaved(name));
        std::locale::global(previous);
        EXPECT_TRUE(folder.read(name) == usual) << name;
        EXPECT_TRUE(german.corners == Contents(readSaved(name)).corners) << name;
    }
}

TEST_F(ModelWriting, VerticesThatDifferOnlyInColorStayApart)
{
    const auto scene = read("in.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\n"
                                      "v 1 0 0 0 1 0\nv 1 1 0 0 1 0\nv 0 1 0 0 1 0\nf 1 2 3\nf 4 5 6\n");
    for (const char* name : {"a.glb", "a.obj", "a.ply"})
    {
        write(*scene, name);
        EXPECT_EQ(Contents(readSaved(name)).corners.at(3).color, osg::Vec4(0, 1, 0, 1)) << name;
    }
}

TEST_F(ModelWriting, InheritedMaterialsAndTexturesAreKept)
{
    const osg::ref_ptr<osg::Group> scene = new osg::Group;
    scene->addChild(makeQuad());
    auto* material = new osg::Material;
    material->setDiffuse(osg::Material::FRONT_AND_BACK, osg::Vec4(0.25f, 0.5f, 0.75f, 0.5f));
    scene->getOrCreateStateSet()->setAttribute(material);
    scene->getStateSet()->setMode(GL_BLEND, osg::StateAttribute::ON);
    scene->getStateSet()->setTextureAttributeAndModes(0, new osg::Texture2D(redUnderGreen()));
    for (const char* name : {"a.gltf", "a.glb", "a b.obj"})
    {
        SCOPED_TRACE(name);
        ASSERT_TRUE(write(*scene, name).success());
        const Contents back(readSaved(name));
        EXPECT_TRUE(numbersNear(back.material().getDiffuse(osg::Material::FRONT),
                                material->getDiffuse(osg::Material::FRONT), 4, 1e-5));
        EXPECT_EQ(back.state().getMode(GL_BLEND), osg::StateAttribute::ON);
        EXPECT_EQ(back.texture().getImage()->getColor(0, 1), osg::Vec4(0, 1, 0, 1));
        EXPECT_EQ(back.texture().getWrap(osg::Texture::WRAP_T), osg::Texture::CLAMP_TO_EDGE);
    }
}

TEST_F(ModelWriting, PointCloudsAreKeptWhereTheFormatCanHoldThem)
{
    const auto cloud = read("in.ply", replaced(replaced(plySample, "face 1", "face 0"), "3 0 1 2\n", ""));
    for (const char* name : {"a.glb", "a.obj", "a.ply"})
    {
        ASSERT_EQ(write(*cloud, name).message(), "");
        const Contents back(readSaved(name));
        EXPECT_EQ(back.geometries.at(0)->getPrimitiveSet(0)->getMode(), GLenum(GL_POINTS));
        EXPECT_CLOSE(back.box._max, osg::Vec3(1.5f, 1.25f, 0.75f));
    }
    EXPECT_THAT(write(*cloud, "a.stl").message(), HasSubstr("a.stl: the scene has no triangles"));
    EXPECT_FALSE(osgDB::fileExists(folder.file("a.stl")));
}

TEST_F(ModelWriting, NamesStayText)
{
    const std::string name = "left \"wing\"\nv 9 9 9\nf 1 2 3\\";
    const osg::ref_ptr<osg::Geometry> quad = makeQuad(1);
    quad->setName(name);
    quad->getOrCreateStateSet()->setAttribute(new osg::Material);
    quad->getStateSet()->getAttribute(osg::StateAttribute::MATERIAL)->setName(name);
    for (const char* file : writtenNames)
    {
        write(*quad, file);
        EXPECT_EQ(Contents(readSaved(file)).corners.size(), 6u) << file;
    }
    EXPECT_EQ(Contents(readSaved("a.gltf")).material().getName(), name);
    EXPECT_EQ(readSaved("a.obj")->asGroup()->getChild(0)->getName(), "left_\"wing\"_v_9_9_9_f_1_2_3_");
}

TEST_F(ModelWriting, OnlyWhatIsShownIsWrittenAndMirrorsKeepTheFront)
{
    const osg::ref_ptr<osg::Switch> scene = new osg::Switch;
    auto* mirror = new osg::MatrixTransform(osg::Matrix::scale(-1, 1, 1));
    mirror->addChild(makeQuad());
    scene->addChild(mirror, true);
    scene->addChild(makeQuad(), false);
    write(*scene, "a.stl");
    const Contents back(readSaved("a.stl"));
    ASSERT_EQ(back.corners.size(), 6u);
    EXPECT_CLOSE(back.corners[0].normal, osg::Z_AXIS);
    write(*scene, "a.stl", "dontSaveNormals");
    EXPECT_THAT(folder.read("a.stl"), HasSubstr("facet normal 0 0 0"));
}

TEST_F(ModelWriting, ABrokenGeometryIsNamedAndTheOldFileStays)
{
    const osg::ref_ptr<osg::Geometry> quad = makeQuad();
    quad->setName("door");
    quad->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 40, 3));
    folder.write("a.obj", "old");
    EXPECT_THAT(write(*quad, "a.obj").message(), HasSubstr("\"door\" refers to a vertex that it lacks"));
    EXPECT_EQ(folder.read("a.obj"), "old");
}

TEST_F(ModelWriting, StreamsHoldAWholeModel)
{
    for (const char* extension : {"gltf", "glb", "obj", "stl", "ply"})
    {
        const osgDB::ReaderWriter* format = osgDB::Registry::instance()->getReaderWriterForExtension(extension);
        std::stringstream stream;
        ASSERT_TRUE(format->writeNode(*makeQuad(), stream).success()) << extension;
        auto result = format->readNode(stream);
        ASSERT_TRUE(result.validNode()) << extension;
        expectSameCorners(Contents(result.getNode()), Contents(makeQuad()), false);
    }
}
} // namespace
} // namespace test::models
