#include "ModelFiles.h"

#include <osgDB/FileNameUtils>

#include <clocale>
#include <locale>
#include <sstream>

namespace test::models
{
namespace
{
const osg::Vec3 apexAsSaved(0, 1.25f, 0.75f), apexTurned(0, -0.75f, 1.25f);

std::map<std::string, std::string> textSamples()
{
    return {{"a.obj", objSample}, {"a.stl", stlSample}, {"a.ply", plySample},
            {"a.dae", daeSample}, {"a.fbx", fbxSample}, {"a.gltf", Gltf().triangle()}};
}

std::map<std::string, std::string> allSamples()
{
    std::map<std::string, std::string> samples = textSamples();
    samples.insert({{"b.stl", binaryStlSample()}, {"b.ply", binaryPlySample()}, {"a.3ds", threeDsSample()}});
    return samples;
}

std::string withDecimalCommas(const std::string& text)
{
    return replaced(replaced(replaced(text, ".5", ",5"), ".25", ",25"), ".75", ",75");
}

class ModelReading : public ModelTest
{
protected:
    ModelReading() { folder.write("paint.mtl", mtlSample); }

    osg::Vec3 apex(const std::string& name, const std::string& bytes, const std::string& options = "")
    {
        return Contents(read(name, bytes, options)).corners.at(2).position;
    }

    void expectSameModel(const Contents& actual, const Contents& clean)
    {
        EXPECT_TRUE(actual.corners == clean.corners);
        if (!clean.geometries[0]->getStateSet()) return;
        EXPECT_EQ(actual.material().compare(clean.material()), 0);
    }
};

TEST_F(ModelReading, EachFormatGivesItsTriangleWithStocksAxes)
{
    for (const auto& [name, bytes] : allSamples())
    {
        SCOPED_TRACE(name);
        const bool isTurned = !name.ends_with("stl") && !name.ends_with("ply") && !name.ends_with("3ds");
        const Contents model(read(name, bytes));
        ASSERT_EQ(model.corners.size(), 3u);
        EXPECT_CLOSE(model.corners[0].position, osg::Vec3(0.5f, 0, 0));
        EXPECT_CLOSE(model.corners[2].position, isTurned ? apexTurned : apexAsSaved);
        osg::Vec3 normal = osg::X_AXIS ^ model.corners[2].position;
        normal.normalize();
        EXPECT_CLOSE(model.corners[0].normal, normal);
        EXPECT_CLOSE(apex(name, bytes, "noRotation"), apexAsSaved);
    }
    EXPECT_EQ(messages.text(), "");
}

TEST_F(ModelReading, TheUpAxisInAFileDecidesTheTurn)
{
    EXPECT_CLOSE(apex("z.dae", replaced(daeSample, "Y_UP", "Z_UP")), apexAsSaved);
    EXPECT_CLOSE(apex("x.dae", replaced(daeSample, "Y_UP", "X_UP")), osg::Vec3(0.75f, 1.25f, 0));
    std::string zUp = replaced(fbxSample, R"("UpAxis", "int", "Integer", "",1)", R"("UpAxis", "int", "Integer", "",2)");
    zUp = replaced(zUp, R"("FrontAxis", "int", "Integer", "",2)", R"("FrontAxis", "int", "Integer", "",1)");
    zUp = replaced(zUp, R"(Sign", "int", "Integer", "",1)", R"(Sign", "int", "Integer", "",-1)");
    EXPECT_CLOSE(apex("z.fbx", zUp), apexAsSaved);
}

TEST_F(ModelReading, FilesAsPeopleSaveThemReadLikeCleanOnes)
{
    using Change = std::string (*)(const std::string&);
    const std::map<std::string, Change> changes = {
        {"CRLF", [](const std::string& text) { return replaced(text, "\n", "\r\n"); }},
        {"BOM", [](const std::string& text) { return "\xEF\xBB\xBF" + text; }},
        {"tabs", [](const std::string& text) { return replaced(text, " ", "\t"); }},
        {"padding", [](const std::string& text) { return replaced(text, "\n", " \n\n  "); }},
        {"no last line end", [](const std::string& text) { return text.substr(0, text.size() - 1); }},
        {"UTF-16", [](const std::string& text) {
             std::string wide = "\xFF\xFE";
             for (const char c : text) wide += {c, '\0'};
             return wide;
         }}};
    for (const auto& [name, text] : textSamples())
    {
        folder.write("paint.mtl", mtlSample);
        const Contents clean(read(name, text));
        for (const auto& [what, change] : changes)
        {
            SCOPED_TRACE(testing::Message() << name << " with " << what);
            folder.write("paint.mtl", change(mtlSample));
            expectSameModel(Contents(read(name, change(text))), clean);
        }
        std::string loud = name;
        for (char& c : loud) c = std::toupper(c, std::locale::classic());
        expectSameModel(Contents(read(loud, text)), clean);
    }
    EXPECT_EQ(messages.text(), "");
}

TEST_F(ModelReading, DecimalCommasReadLikePoints)
{
    for (const char* name : {"a.obj", "a.stl", "a.ply", "a.dae"})
    {
        SCOPED_TRACE(name);
        folder.write("paint.mtl", mtlSample);
        const Contents clean(read(name, textSamples()[name]));
        folder.write("paint.mtl", withDecimalCommas(mtlSample));
        expectSameModel(Contents(read(name, withDecimalCommas(textSamples()[name]))), clean);
    }
    EXPECT_THAT(refusal("a.obj", replaced(objSample, "1.5", "1,000.5")),
                HasSubstr("line 3: \"1,000.5\" is not a number"));
}

TEST_F(ModelReading, TheCLocaleOfTheProcessChangesNothing)
{
    const std::string previous = std::setlocale(LC_ALL, nullptr);
    // Few systems have this locale installed, so the test compiles it.
    const test::TemporaryFolder locales;
    ASSERT_EQ(std::system(("localedef -i de_DE -f ISO-8859-1 '" + locales.file("comma") + "'").c_str()), 0);
    setenv("LOCPATH", locales.path().c_str(), 1);
    ASSERT_TRUE(std::setlocale(LC_ALL, "comma"));
    unsetenv("LOCPATH");
    const float shininess = Contents(read("a.dae", daeSample)).material().getShininess(osg::Material::FRONT);
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    std::setlocale(LC_ALL, previous.c_str());
    EXPECT_EQ(shininess, 12.5f);
}

TEST_F(ModelReading, StlMayShoutHaveAccentsOrBePadded)
{
    const std::string loud = replaced(replaced(stlSample, "solid", "SOLID"), "vertex", "VERTEX");
    EXPECT_CLOSE(apex("a.stl", loud), apexAsSaved);
    EXPECT_CLOSE(apex("a.stl", replaced(stlSample, "part", "W\xC3\xBCrfel")), apexAsSaved);
    EXPECT_CLOSE(apex("a.stl", binaryStlSample() + "\r\n"), apexAsSaved);
}

TEST_F(ModelReading, StreamsAreReadByTheFormatOfTheirExtension)
{
    for (const auto& [name, bytes] : allSamples())
    {
        std::istringstream stream(bytes);
        auto result =
            osgDB::Registry::instance()->getReaderWriterForExtension(osgDB::getFileExtension(name))->readNode(stream);
        ASSERT_TRUE(result.validNode()) << name;
        EXPECT_EQ(Contents(result.getNode()).corners.size(), 3u) << name;
    }
}

TEST_F(ModelReading, OptionsChooseFlatOrSmoothNormals)
{
    const std::string roof = "v 0 0 1\nv 0 1 1\nv -1 0 0\nv 1 0 0\nf 1 2 3\nf 2 1 4\n";
    const osg::Vec3 slope(-std::sqrt(0.5f), 0, std::sqrt(0.5f));
    const osg::ref_ptr<osg::Node> smooth = read("roof.obj", roof, "noRotation");
    EXPECT_CLOSE(Contents(smooth).corners[0].normal, osg::Z_AXIS);
    EXPECT_CLOSE(Contents(readSaved("roof.obj", "noRotation generateFacetNormals")).corners[0].normal, slope);
    ASSERT_TRUE(write(*smooth, "roof.stl").success());
    EXPECT_CLOSE(Contents(readSaved("roof.stl")).corners[0].normal, slope);
    EXPECT_CLOSE(Contents(readSaved("roof.stl", "smooth")).corners[0].normal, osg::Z_AXIS);
}

TEST_F(ModelReading, ObjFacesTurnToTheirNormalsUnlessToldNotTo)
{
    const std::string text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 -1\nf -3//1 -2//1 -1//1\n";
    EXPECT_CLOSE(apex("a.obj", text, "noRotation"), osg::Vec3());
    EXPECT_CLOSE(apex("a.obj", text, "noRotation noReverseFaces noTriStripPolygons"), osg::Y_AXIS);
}

TEST_F(ModelReading, ObjGroupsAndObjectsNameTheGeodes)
{
    const auto root = read("a.obj", objSample + "g wing\no left\nf 1 2 3\nl 1 2\n");
    ASSERT_EQ(root->asGroup()->getNumChildren(), 2u);
    EXPECT_EQ(root->asGroup()->getChild(0)->getName(), "");
    EXPECT_EQ(root->asGroup()->getChild(1)->getName(), "wing:left");
    EXPECT_EQ(Contents(root).geometries.back()->getPrimitiveSet(0)->getMode(), GLenum(GL_LINES));
}

TEST_F(ModelReading, InstancesShareOneGeometry)
{
    const Contents model(read("a.gltf", Gltf().text(R"("meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
        "nodes":[{"children":[1,2]},{"mesh":0},{"mesh":0,"translation":[0,2,0]}])")));
    ASSERT_EQ(model.geometries.size(), 2u);
    EXPECT_EQ(model.geometries[0], model.geometries[1]);
    EXPECT_CLOSE(model.corners[5].position, apexTurned + osg::Vec3(0, 0, 2));
}

TEST_F(ModelReading, ErrorsNameTheFileAndTheCause)
{
    const std::string cases[][3] = {
        {"a.obj", "", "the file is empty"},
        {"a.obj", replaced(objSample, "3/3", "4/3"), "line 9: \"4/3\" refers to a vertex that the file lacks"},
        {"a.obj", replaced(objSample, "1.5", "wide"), "line 3: \"wide\" is not a number"},
        {"a.stl", replaced(stlSample, "1.5", "wide"), "wide"},
        {"a.stl", replaced(stlSample, "endsolid part", ""), "ends too early"},
        {"a.ply", replaced(plySample, "0 1 2", "0 1 3"), "a vertex that the file lacks"},
        {"a.ply", replaced(plySample, "vertex 3", "vertex 300000000"), "too short"},
        {"a.dae", replaced(daeSample, "#points", "#lost"), "lost"},
        {"a.fbx", replaced(fbxSample, "Objects:", "Things:"), "no Objects"},
        {"a.gltf", replaced(Gltf().triangle(), R"("mesh":0)", R"("children":[0])"), "recursive"}};
    for (const auto& [name, bytes, cause] : cases)
        EXPECT_THAT(refusal(name, bytes), testing::AllOf(HasSubstr(folder.file(name)), HasSubstr(cause)));
}

TEST_F(ModelReading, AFaultThatAssimpAssertsOnDoesNotEndTheProgram)
{
    const std::string skin = R"(Deformer: 3, "Deformer::", "Skin" {
        }
        Deformer: 4, "SubDeformer::", "Cluster" {
        Indexes: *1 { a: 7 }
        Weights: *1 { a: 1 }
        Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
        TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
        }
        Model: 2)";
    const std::string text = replaced(replaced(fbxSample, "Model: 2", skin), "C: \"OO\",1,2",
                                      "C: \"OO\",1,2\nC: \"OO\",3,1\nC: \"OO\",4,3\nC: \"OO\",2,4");
    // An Assimp without assertions passes over the weight of the missing vertex.
    if (const std::string message = refusal("a.fbx", text); message.empty())
        EXPECT_EQ(Contents(readSaved("a.fbx")).corners.size(), 3u);
    else
        EXPECT_THAT(message, HasSubstr("a.fbx: the model is damaged"));
}

TEST_F(ModelReading, ACutFileIsRefusedOrStillHasItsWholeTriangle)
{
    for (const auto& [name, bytes] : allSamples())
    {
        // OBJ has neither counts nor an end mark.
        if (name == "a.obj") continue;
        const Contents whole(read(name, bytes));
        for (std::size_t size = 0; size < bytes.size(); size += 1 + bytes.size() / 60)
        {
            if (!refusal(name, bytes.substr(0, size)).empty()) continue;
            EXPECT_TRUE(Contents(readSaved(name)).corners == whole.corners) << name << " cut to " << size;
        }
    }
}
} // namespace
} // namespace test::models
