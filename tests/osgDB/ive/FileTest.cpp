// Files on disk: writing safely, images and proxies.
#include "IveFiles.h"
#include "support/TemporaryFolder.h"

#include <osg/ImageSequence>
#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

#include <csignal>
#include <filesystem>
#include <sys/resource.h>

namespace iveTest
{

class IveFiles : public testing::Test
{
protected:
    /// Through the file scene.ive.
    osg::ref_ptr<osg::Group> saveAndLoad(const osg::Node& scene, const char* writing = "", const char* reading = "")
    {
        EXPECT_TRUE(osgDB::writeNodeFile(scene, path, with(writing).get())) << messages.text();
        return &as<osg::Group>(osgDB::readRefNodeFile(path, with(reading).get()).get());
    }

    /// A texture whose image is also in a file.
    osg::ref_ptr<osg::Group> texturedFrom(const char* name)
    {
        const auto image = smallImage();
        image->setFileName(name);
        EXPECT_TRUE(osgDB::writeImageFile(*image, folder.file(name)));
        return groupWith(new osg::Texture2D(image.get()));
    }

    bool exists(const char* name) const { return std::filesystem::exists(folder.file(name)); }

    test::TemporaryFolder folder;
    test::CapturedMessages messages;
    std::string path = folder.file("scene.ive");
};

namespace
{

osg::Image& imageOf(osg::Node& node) { return as<osg::Image>(attributeOf<osg::Texture2D>(node).getImage()); }

osg::ref_ptr<osg::ProxyNode> proxyFor(const std::string& name, osg::Node* child)
{
    osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
    proxy->setCenter({1, 2, 3});
    proxy->setFileName(0, name);
    if (child) proxy->addChild(child);
    return proxy;
}

} // namespace

TEST_F(IveFiles, AnUpperCaseNameInAFolderWithNonLatinLettersWorks)
{
    path = folder.write("\xD0\xBC\xD0\xB8\xD1\x80/SCENE.IVE", "");
    EXPECT_EQ(dump(*saveAndLoad(*storableScene(1))), dump(*storableScene(1)));
}

TEST_F(IveFiles, AnErrorNamesTheFile)
{
    folder.write("scene.ive", write(*triangle()).substr(0, 20));
    EXPECT_TRUE(has(plugin().readNode(path).message(), path + ": offset 20: the file ends early"));
}

TEST_F(IveFiles, ASceneThatCannotBeWrittenLeavesTheOldFile)
{
    folder.write("scene.ive", "old");
    const auto broken = triangle();
    broken->getVertexArray()->resizeArray(2);
    EXPECT_TRUE(has(plugin().writeNode(*broken, path).message(), "the index 2 is beyond the 2 vertices"));
    EXPECT_EQ(folder.read("scene.ive"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(IveFiles, ASizeLimitFailsTheWriteAndLeavesTheOldFile)
{
    folder.write("scene.ive", "old");
    rlimit usual = {};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
    const rlimit small = {100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const bool isWritten = osgDB::writeNodeFile(*storableScene(1), path) ||
                           osgDB::writeNodeFile(*storableScene(1), path, with("compressed").get());
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_FALSE(isWritten);
    EXPECT_EQ(messages.count("not all of it could be written"), 2) << messages.text();
    EXPECT_EQ(folder.read("scene.ive"), "old");
}

TEST_F(IveFiles, AnImageIsAFileOfItsOwnKind)
{
    ASSERT_TRUE(osgDB::writeImageFile(*smallImage(40), path));
    EXPECT_EQ(as<osg::Image>(osgDB::readRefImageFile(path).get()).data()[15], 55);
    EXPECT_TRUE(has(plugin().readNode(path).message(), "holds an image"));
}

TEST_F(IveFiles, ImagesKeepTheirMipmaps)
{
    unsigned char pixels[21] = {};
    pixels[20] = 99;
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->setImage(4, 4, 1, GL_ALPHA, GL_ALPHA, GL_UNSIGNED_BYTE, pixels, osg::Image::NO_DELETE);
    image->setMipmapLevels({16, 20});
    const auto back = roundTrip(image);
    ASSERT_EQ(back->getMipmapLevels(), image->getMipmapLevels());
    EXPECT_EQ(*back->getMipmapData(2), 99);
}

TEST_F(IveFiles, EmbeddedImagesNeedNoOtherFile)
{
    for (const std::string options : {"", "includeImageFileInIVEFile", "compressImageData"})
    {
        ASSERT_TRUE(osgDB::writeNodeFile(*texturedFrom("dot.png"), path, with(options).get()));
        std::filesystem::remove(folder.file("dot.png"));
        EXPECT_EQ(has(folder.read("scene.ive"), "\x89PNG"), !options.empty());
        EXPECT_EQ(imageOf(*readAs(folder.read("scene.ive"))).data()[15], 16) << options;
    }
    EXPECT_EQ(messages.text(), "");
}

TEST_F(IveFiles, NamedImagesAreFoundBesideTheSceneAndShared)
{
    const auto root = texturedFrom("dot.png");
    root->addChild(texturedFrom("dot.png").get());
    const auto back = saveAndLoad(*root, "noTexturesInIVEFile");
    EXPECT_EQ(imageOf(*back).data()[15], 16);
    EXPECT_EQ(&imageOf(*back), &imageOf(*back->getChild(0)));
    EXPECT_EQ(messages.text(), "");
}

TEST_F(IveFiles, AMissingImageUsedTwiceGivesOneWarningEachWay)
{
    const auto root = texturedFrom("absent.png");
    root->addChild(texturedFrom("absent.png").get());
    std::filesystem::remove(folder.file("absent.png"));
    const std::string bytes = write(*root, "noTexturesInIVEFile");
    EXPECT_EQ(messages.count("absent.png"), 1);

    messages.clear();
    EXPECT_EQ(attributeOf<osg::Texture2D>(*readAs(bytes)->getChild(0)).getImage(), nullptr);
    EXPECT_EQ(messages.count("absent.png"), 1);
}

TEST_F(IveFiles, AnImageWithNoFileIsStoredRawOrSavedOnRequest)
{
    const auto root = groupWith(new osg::Texture2D(smallImage().get()));
    for (const char* options : {"noTexturesInIVEFile", "includeImageFileInIVEFile"})
        EXPECT_EQ(imageOf(*saveAndLoad(*root, options)).data()[15], 16);
    EXPECT_EQ(messages.count("stored raw"), 2);

    EXPECT_EQ(imageOf(*saveAndLoad(*root, "noTexturesInIVEFile OutputTextureFiles")).s(), 2);
    EXPECT_TRUE(exists("scene_image0.osgb"));
}

TEST_F(IveFiles, FramesOfASequenceAreEmbeddedUnlessTheyHaveFiles)
{
    const auto frame = smallImage();
    frame->setFileName("frame.png");
    auto* sequence = new osg::ImageSequence;
    sequence->addImage(frame.get());
    const auto root = groupWith(new osg::Texture2D(sequence));
    EXPECT_TRUE(as<osg::ImageSequence>(&imageOf(*saveAndLoad(*root))).getImage(0));

    ASSERT_TRUE(osgDB::writeImageFile(*frame, folder.file("frame.png")));
    const auto back = saveAndLoad(*root);
    EXPECT_FALSE(as<osg::ImageSequence>(&imageOf(*back)).getImage(0));
    EXPECT_EQ(as<osg::ImageSequence>(&imageOf(*back)).getImageFile(0), "frame.png");
}

TEST_F(IveFiles, AProxysChildGoesIntoAFileOfItsOwn)
{
    const auto proxy = proxyFor("elsewhere/part.osgt", new osg::Group);
    EXPECT_EQ(saveAndLoad(*proxy)->getNumChildren(), 1u);
    EXPECT_TRUE(exists("part.ive"));
    EXPECT_EQ(saveAndLoad(*proxy, "", "noLoadExternalReferenceFiles")->getNumChildren(), 0u);
    EXPECT_EQ(messages.text(), "");
}

TEST_F(IveFiles, TheOptionsSayWhereAProxysChildGoes)
{
    const auto proxy = proxyFor(folder.file("part.osgt"), new osg::Group);
    EXPECT_EQ(saveAndLoad(*proxy, "inlineExternalReferencesInIVEFile")->getNumChildren(), 1u);
    EXPECT_EQ(saveAndLoad(*proxy, "noWriteExternalReferenceFiles")->getNumChildren(), 0u);
    EXPECT_FALSE(exists("part.osgt"));
    EXPECT_EQ(saveAndLoad(*proxy, "useOriginalExternalReferences")->getNumChildren(), 1u);
    EXPECT_TRUE(exists("part.osgt") && !exists("part.ive"));
}

TEST_F(IveFiles, AChildWhoseFileNameIsTakenGoesIntoTheRecord)
{
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    for (const char* name : {"a/part.osgt", "b/part.osgt", "scene.osgt"})
    {
        auto* child = new osg::Node;
        child->setName(name);
        root->addChild(proxyFor(name, child).get());
    }
    const auto back = saveAndLoad(*root);
    for (unsigned int i = 0; i < 3; ++i)
        EXPECT_EQ(back->getChild(i)->asGroup()->getChild(0)->getName(),
                  root->getChild(i)->asGroup()->getChild(0)->getName());
}

TEST_F(IveFiles, AProxyThatIsRenamedWithNoChildToWriteIsWarnedOf)
{
    ASSERT_TRUE(osgDB::writeNodeFile(*proxyFor("part.osgt", nullptr), path));
    EXPECT_EQ(messages.count("part.ive"), 1);
}

TEST_F(IveFiles, FilesThatIncludeThemselvesAreRefused)
{
    const char* keepNames = "noWriteExternalReferenceFiles";
    folder.write("other.ive", write(*proxyFor("scene.ive", nullptr), keepNames));
    EXPECT_EQ(saveAndLoad(*proxyFor("scene.ive", nullptr), keepNames)->getNumChildren(), 0u);
    EXPECT_EQ(saveAndLoad(*proxyFor("other.ive", nullptr), keepNames)->getChild(0)->asGroup()->getNumChildren(), 0u);
    EXPECT_EQ(messages.count("scene.ive\": the file refers to itself"), 2) << messages.text();
}

TEST_F(IveFiles, APagedLodKeepsEachChildAtItsIndex)
{
    const osg::ref_ptr<osg::PagedLOD> paged = new osg::PagedLOD;
    paged->addChild(new osg::Node, 0, 1, "first.ive");
    paged->addChild(new osg::Group, 1, 2);
    paged->addChild(new osg::Node, 2, 3, "third.ive");
    const auto back = saveAndLoad(*paged);
    ASSERT_EQ(back->getNumChildren(), 2u);
    EXPECT_TRUE(back->getChild(1)->asGroup());
    EXPECT_EQ(as<osg::PagedLOD>(back.get()).getFileName(2), "third.ive");
    EXPECT_EQ(as<osg::PagedLOD>(back.get()).getDatabasePath(), folder.path() + '/');
}

} // namespace iveTest
