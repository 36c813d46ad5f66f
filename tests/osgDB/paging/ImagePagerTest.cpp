#include "Paging.h"

#include <osg/ImageSequence>
#include <osg/Texture2D>
#include <osgDB/ImagePager>

namespace paging_test
{
/// A sequence of 40 frames, one a second. The file "7" is a pixel of value 7.
struct ImagePagerTest : testing::Test
{
    struct Images : osgDB::ReadFileCallback
    {
        ReadResult readImage(const std::string& name, const osgDB::Options*) override
        {
            if (name == "missing")
            {
                ++misses;
                return ReadResult::FILE_NOT_FOUND;
            }
            const ref_ptr<osg::Image> image = new osg::Image;
            image->allocateImage(1, 1, 1, GL_LUMINANCE, GL_UNSIGNED_BYTE);
            *image->data() = std::stoi(name);
            return image;
        }
        std::atomic<int> misses{0};
    };

    struct Pager : osgDB::ImagePager
    {
        /// Until every request has been read or has failed.
        void waitFor(osg::ImageSequence& sequence)
        {
            waitUntil([&] {
                const std::lock_guard lock(_readQueue->_requestMutex);
                const auto pending = std::ranges::count_if(sequence.getImageDataList(), [](const auto& frame) {
                    return frame._imageRequest && static_cast<ImageRequest&>(*frame._imageRequest)._pending;
                });
                return pending == _completedQueue->size();
            });
        }
    };

    ImagePagerTest()
    {
        options->setReadFileCallback(images.get());
        for (int i = 0; i < 40; ++i) sequence->addImageFile(std::to_string(i));
        sequence->setReadOptions(options.get());
        sequence->setLength(40);
        sequence->setMode(osg::ImageSequence::PAGE_AND_DISCARD_USED_IMAGES);
        sequence->setReferenceTime(0);
        sequence->play();
        visitor.setFrameStamp(stamp.get());
        visitor.setImageRequestHandler(pager.get());
    }

    int shownAt(double time)
    {
        stamp->setFrameNumber(stamp->getFrameNumber() + 1);
        stamp->setReferenceTime(time);
        stamp->setSimulationTime(time);
        pager->updateSceneGraph(*stamp);
        sequence->update(&visitor);
        pager->waitFor(*sequence);
        return sequence->data() ? *sequence->data() : -1;
    }

    long framesHeld() const
    {
        return std::ranges::count_if(sequence->getImageDataList(),
                                     [](const auto& frame) { return frame._image.valid(); });
    }

    test::CapturedMessages log;
    ref_ptr<Images> images = new Images;
    ref_ptr<osgDB::Options> options = new osgDB::Options;
    ref_ptr<osg::ImageSequence> sequence = new osg::ImageSequence;
    ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    ref_ptr<Pager> pager = new Pager;
    osg::NodeVisitor visitor;
};

TEST_F(ImagePagerTest, ReadsAheadAndDiscardsWhatHasBeenShown)
{
    EXPECT_FALSE(pager->getImageThread(0)->isRunning());
    EXPECT_EQ(shownAt(0), -1);
    for (int second = 0; second < 50; ++second)
    {
        EXPECT_EQ(shownAt(second + 0.5), second % 40);
        EXPECT_LE(framesHeld(), 2);
    }
}

TEST_F(ImagePagerTest, ShowsTheLatestFrameAndKeepsFewWhenReadingLags)
{
    shownAt(0);
    for (int second = 3; second < 40; second += 3)
    {
        EXPECT_EQ(shownAt(second), second - 2);
        EXPECT_LE(framesHeld(), 2);
    }
}

TEST_F(ImagePagerTest, AMissingFrameWarnsOnceAndIsSeldomRetried)
{
    sequence->setImageFile(1, "missing");
    for (int step = 0; step < 20; ++step) shownAt(step / 10.0);
    EXPECT_EQ(images->misses, 2);
    EXPECT_EQ(log.count("\"missing\""), 1);
    EXPECT_EQ(shownAt(1.95), 0);
    EXPECT_EQ(shownAt(2), 2);
}

TEST_F(ImagePagerTest, OneRequestIsEnoughForATexture)
{
    const ref_ptr<osg::Texture2D> texture = new osg::Texture2D;
    ref_ptr<osg::Referenced> request;
    pager->requestImageFile("9", texture.get(), 0, 0, stamp.get(), request, options.get());
    request = nullptr;
    stamp->setFrameNumber(100);
    pager->signalBeginFrame(stamp.get());
    waitUntil([&] { return pager->requiresUpdateSceneGraph(); });
    pager->updateSceneGraph(*stamp);
    ASSERT_TRUE(texture->getImage());
    EXPECT_EQ(*texture->getImage()->data(), 9);
}
} // namespace paging_test
