#pragma once

#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

#include <gtest/gtest.h>
#include <osgDB/DatabasePager>
#include <osgDB/Registry>

#include <chrono>
#include <functional>
#include <mutex>
#include <thread>

namespace paging_test
{
using osg::ref_ptr;
using Names = std::vector<std::string>;
using ReadResult = osgDB::ReaderWriter::ReadResult;

/// The limit only keeps a broken pager from hanging the test.
inline void waitUntil(const std::function<bool()>& condition)
{
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!condition())
    {
        if (std::chrono::steady_clock::now() > limit) throw std::runtime_error("the pager never finished");
        std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
}

struct OpenPager : osgDB::DatabasePager
{
    using DatabasePager::_activePagedLODList;
    using DatabasePager::_fileRequestQueue;
    using DatabasePager::RequestQueue;

    /// Until the threads have done all that they can without another frame.
    void waitForThreads()
    {
        const auto idle = [this](ReadQueue& queue) {
            const std::lock_guard lock(queue._requestMutex);
            return !queue.hasWork() && std::ranges::none_of(_databaseThreads, &DatabaseThread::getActive);
        };
        waitUntil([&] { return idle(*_fileRequestQueue) && idle(*_httpRequestQueue); });
    }
};

template<class T = osg::Group> ref_ptr<T> named(const std::string& name)
{
    ref_ptr<T> object = new T;
    object->setName(name);
    return object;
}

/// Notes each read, and on which of the pager's threads. By default it gives a Group named after the file.
struct Reader : osgDB::ReadFileCallback
{
    ReadResult readNode(const std::string& name, const osgDB::Options* options) override
    {
        const auto* thread = dynamic_cast<osgDB::DatabasePager::DatabaseThread*>(OpenThreads::Thread::CurrentThread());
        {
            const std::lock_guard lock(mutex);
            files.push_back(name);
            threads.push_back(thread ? thread->getName() : "");
        }
        return make(name, options);
    }

    void useFiles()
    {
        make = [this](const std::string& name, const osgDB::Options* options) {
            return ReadFileCallback::readNode(name, options);
        };
    }

    std::function<ReadResult(const std::string&, const osgDB::Options*)> make =
        [](const std::string& name, const osgDB::Options*) { return ReadResult(named(name)); };
    std::mutex mutex;
    Names files, threads;
};

/// Stands in for the CullVisitor, and lists the named nodes that it reaches.
struct Eye : osg::NodeVisitor
{
    Eye() : osg::NodeVisitor(CULL_VISITOR, TRAVERSE_ACTIVE_CHILDREN) {}
    float getDistanceToViewPoint(const osg::Vec3& point, bool) const override { return std::abs(point.x() - x); }
    void apply(osg::Node& node) override
    {
        if (!node.getName().empty()) seen.push_back(node.getName());
        traverse(node);
    }

    float x = 0;
    Names seen;
};

/// A scene, a pager and frames of a quarter of a second, without OpenGL.
struct PagerFixture : testing::Test
{
    PagerFixture() { options->setReadFileCallback(reader.get()); }

    /// Shows "coarse", or the file when the eye is within 10 units.
    template<class Lod = osg::PagedLOD> ref_ptr<Lod> makeTile(const std::string& file, float x = 0) const
    {
        ref_ptr<Lod> lod = new Lod;
        lod->addChild(named("coarse").get(), 10, 1e6f);
        lod->setRange(1, 0, 10);
        lod->setFileName(1, file);
        lod->setCenter({x, 0, 0});
        lod->setRadius(1);
        lod->setDatabaseOptions(options.get());
        return lod;
    }

    ref_ptr<osg::PagedLOD> addTile(const std::string& file, float x = 0)
    {
        ref_ptr<osg::PagedLOD> lod = makeTile(file, x);
        root->addChild(lod.get());
        return lod;
    }

    /// Does not wait for the threads.
    void beginFrame()
    {
        stamp->setFrameNumber(stamp->getFrameNumber() + 1);
        stamp->setReferenceTime(stamp->getReferenceTime() + 0.25);
        pager->updateSceneGraph(*stamp);
        pager->signalBeginFrame(stamp.get());
        eye.seen.clear();
        eye.setFrameStamp(stamp.get());
        eye.setDatabaseRequestHandler(pager.get());
        root->accept(eye);
        pager->signalEndFrame();
    }

    void frames(int count)
    {
        for (int i = 0; i < count; ++i)
        {
            beginFrame();
            pager->waitForThreads();
        }
    }

    test::CapturedMessages log;
    test::TemporaryFolder folder;
    ref_ptr<Reader> reader = new Reader;
    ref_ptr<osgDB::Options> options = new osgDB::Options;
    ref_ptr<osg::Group> root = new osg::Group;
    ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    ref_ptr<OpenPager> pager = new OpenPager;
    Eye eye;
};
} // namespace paging_test
