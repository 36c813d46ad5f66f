#include "ModelFiles.h"

#include "support/Canvas.h"

#include <osg/MatrixTransform>
#include <osg/TexMat>
#include <osgDB/Archive>
#include <osgDB/ReadFile>

namespace test::models
{
namespace
{
using ModelMaterials = ModelTest;
using ModelPictures = CanvasTest;
TEST_ON_ALL_PROFILES(ModelPictures);

constexpr auto front = osg::Material::FRONT;

/// The sample, with a texture whose top is at the apex.
std::string texturedGltf(const std::string& imageUri, const std::string& material = "")
{
    Gltf file;
    file.addFloats("VEC2", {0.5f, 1, 0.5f, 1, 0.5f, 0});
    return file.triangle(R"(,"TEXCOORD_0":1},"material":0)",
                         R"(,"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}})" + material +
                             R"(}],"textures":[{"source":0,"sampler":0}],"samplers":[{"magFilter":9728,"wrapT":33071}],
                             "images":[{"uri":)" +
                             imageUri + "}]");
}

/// Stands in for a plugin that fetches files, and opens nothing.
struct RequestLog : osgDB::ReadFileCallback
{
    osgDB::ReaderWriter::ReadResult readImage(const std::string& name, const osgDB::Options*) override
    {
        names += name + '\n';
        return osgDB::ReaderWriter::ReadResult::FILE_NOT_FOUND;
    }
    osgDB::ReaderWriter::ReadResult readObject(const std::string& name, const osgDB::Options* options) override
    {
        return readImage(name, options);
    }
    std::string names;
};

TEST_F(ModelMaterials, ObjGivesStocksValues)
{
    folder.write("paint.mtl", mtlSample + "d 0.5\n");
    const Contents model(read("a.obj", objSample));
    EXPECT_EQ(model.material().getDiffuse(front), osg::Vec4(0.25f, 0.5f, 0.75f, 0.5f));
    EXPECT_EQ(model.material().getAmbient(front), osg::Vec4(0.2f, 0.2f, 0.2f, 0.5f));
    EXPECT_FLOAT_EQ(model.material().getShininess(front), 64);
    EXPECT_EQ(model.state().getRenderingHint(), osg::StateSet::TRANSPARENT_BIN);
}

TEST_F(ModelMaterials, AMeshWithoutOneInheritsItsLooks)
{
    EXPECT_FALSE(Contents(read("a.stl", stlSample)).geometries[0]->getStateSet());
    EXPECT_FALSE(Contents(read("a.3ds", threeDsSample())).geometries[0]->getStateSet());
    EXPECT_FALSE(Contents(read("a.obj", objSample)).geometries[0]->getStateSet());
    EXPECT_TRUE(messages.contains("a.obj: the material library \"paint.mtl\" was not found"));
}

TEST_F(ModelMaterials, ObjMapsAreFoundAsWindowsNamesThemAndKeepTheirOptions)
{
    folder.write("maps/old wood.png", pngOf(*redUnderGreen()));
    folder.write("paint.mtl", mtlSample + "map_Kd -s 2 3 -clamp on Maps\\Old Wood.PNG\n");
    const Contents model(read("a.obj", objSample));
    EXPECT_EQ(model.texture().getWrap(osg::Texture::WRAP_S), osg::Texture::CLAMP_TO_EDGE);
    const auto* matrix =
        dynamic_cast<const osg::TexMat*>(model.state().getTextureAttribute(0, osg::StateAttribute::TEXMAT));
    ASSERT_TRUE(matrix);
    EXPECT_CLOSE(matrix->getMatrix(), osg::Matrix::scale(2, 3, 1));

    const Contents moved(readSaved("a.obj", "DIFFUSE=2"));
    EXPECT_EQ(moved.texture(2).getImage()->t(), 2);
    EXPECT_TRUE(moved.geometries[0]->getTexCoordArray(2));
}

TEST_F(ModelMaterials, GltfColorsBecomeSrgbAndAlphaModesBecomeState)
{
    const auto with = [&](const std::string& mode) {
        return Contents(read(
            "a.gltf", Gltf().triangle(R"(},"material":0)",
                                      R"(,"materials":[{"alphaMode":")" + mode +
                                          R"(","pbrMetallicRoughness":{"baseColorFactor":[0.2140411,0,1,0.25]}}])")));
    };
    EXPECT_NEAR(with("OPAQUE").material().getDiffuse(front).r(), 0.5, 1e-5);
    EXPECT_EQ(with("OPAQUE").material().getDiffuse(front).a(), 1);
    EXPECT_EQ(with("BLEND").state().getMode(GL_BLEND), osg::StateAttribute::ON);
    EXPECT_EQ(with("MASK").state().getMode(GL_ALPHA_TEST), osg::StateAttribute::ON);
}

TEST_F(ModelMaterials, AMissingTextureWarnsAndLeavesTheModel)
{
    EXPECT_EQ(Contents(read("a.gltf", texturedGltf(R"("lost.png")"))).corners.size(), 3u);
    EXPECT_TRUE(messages.contains("a.gltf: the texture \"lost.png\" is left out"));
    folder.write("two words.png", pngOf(*redUnderGreen()));
    EXPECT_EQ(Contents(read("a.gltf", texturedGltf(R"("two%20words.png")"))).texture().getImage()->t(), 2);
}

TEST_F(ModelMaterials, NoUrlInAModelIsAskedFor)
{
    const osg::ref_ptr<RequestLog> log = new RequestLog;
    const osg::ref_ptr<osgDB::Options> options = new osgDB::Options;
    options->setReadFileCallback(log.get());
    folder.write("paint.mtl", mtlSample + "map_Kd https://models.invalid/wood.png\n");
    const std::string path = folder.write("a.obj", replaced(objSample, "paint.mtl", "http://models.invalid/paint.mtl"));
    ASSERT_TRUE(osgDB::readRefNodeFile(path, options.get()));
    EXPECT_EQ(log->names, "wood.png\n");
}

TEST_F(ModelMaterials, AModelInAnArchiveFindsItsPartsThere)
{
    // An archive stores a shader's text as it is, and the member is renamed afterwards.
    const osg::ref_ptr<osg::Shader> library = new osg::Shader(osg::Shader::UNDEFINED, mtlSample + "map_Kd wood.png\n");
    const osg::ref_ptr<osg::Shader> model =
        new osg::Shader(osg::Shader::UNDEFINED, replaced(objSample, ".mtl", ".glsl"));
    const osg::ref_ptr<osgDB::Options> uncached = new osgDB::Options;
    uncached->setObjectCacheHint(osgDB::Options::CACHE_NONE);
    const osg::ref_ptr<osgDB::Archive> archive =
        osgDB::openArchive(folder.file("parts.osga"), osgDB::Archive::CREATE, 4096, uncached.get());
    ASSERT_TRUE(archive->writeShader(*library, "in/paint.glsl").success());
    ASSERT_TRUE(archive->writeShader(*model, "in/a.vert").success());
    ASSERT_TRUE(archive->writeImage(*redUnderGreen(), "in/wood.png").success());
    archive->close();
    folder.write("parts.osga", replaced(folder.read("parts.osga"), "in/a.vert", "in/ab.obj"));
    EXPECT_EQ(Contents(readSaved("parts.osga/in/ab.obj")).texture().getImage()->t(), 2);
}

TEST_P(ModelPictures, AnEmbeddedTextureIsTheRightWayUp)
{
    const TemporaryFolder folder;
    const std::string unlit = R"(,"extensions":{"KHR_materials_unlit":{}})";
    const std::string text = replaced(texturedGltf(dataUri("image/png", pngOf(*redUnderGreen())), unlit),
                                      R"("scene":0,)", R"("extensionsUsed":["KHR_materials_unlit"],"scene":0,)");
    const osg::ref_ptr<osg::MatrixTransform> scene = new osg::MatrixTransform(osg::Matrix::scale(3, 3, 3));
    scene->addChild(
        osgDB::readRefNodeFile(folder.write("a.gltf", text), osg::ref_ptr(new osgDB::Options("noRotation")).get()));
    canvas.draw(scene.get());
    EXPECT_PIXEL(canvas, 52, 35, osg::Vec3(1, 0, 0));
    EXPECT_PIXEL(canvas, 40, 52, osg::Vec3(0, 1, 0));
}
} // namespace
} // namespace test::models
