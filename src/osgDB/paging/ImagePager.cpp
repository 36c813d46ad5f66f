#include <osgDB/ImagePager>

#include "Failures.h"

#include <osg/ImageSequence>
#include <osg/Texture>
#include <osgDB/ReadFile>

#include <algorithm>
#include <mutex>

namespace osgDB
{
namespace
{

constexpr int numImageThreads = 3;

const Options* imageOptions(const osg::Referenced* given)
{
    const auto* options = dynamic_cast<const Options*>(given);
    return options ? options : Registry::instance()->getOptions();
}

void attachImage(osg::Image* image, osg::Object& target, int index)
{
    if (auto* texture = dynamic_cast<osg::Texture*>(&target)) return texture->setImage(std::max(index, 0), image);
    auto* sequence = dynamic_cast<osg::ImageSequence*>(&target);
    if (!sequence)
        OSG_WARN << "Cannot attach \"" << image->getFileName() << "\" to a " << target.className()
                 << ": only a Texture or an ImageSequence takes images" << std::endl;
    else if (index < 0)
        sequence->addImage(image);
    else
        sequence->setImage(index, image);
}

} // namespace

// Queues

void ImagePager::RequestQueue::sort()
{
    std::ranges::stable_sort(_requestList, {}, [](const auto& request) { return request->_timeToMergeBy; });
}

unsigned int ImagePager::RequestQueue::size() const
{
    const std::lock_guard lock(_requestMutex);
    return _requestList.size();
}

ImagePager::ReadQueue::ReadQueue(ImagePager* pager, const std::string& name)
    : _pager(pager), _name(name), _block(new osg::RefBlock)
{}

bool ImagePager::ReadQueue::hasWork() const { return !_requestList.empty() && !_pager->_databasePagerThreadPaused; }

void ImagePager::ReadQueue::updateBlock()
{
    _block->set(hasWork());
    if (hasWork()) _changed.broadcast();
}

void ImagePager::ReadQueue::add(ImageRequest* request)
{
    const std::lock_guard lock(_requestMutex);
    _requestList.emplace_back(request);
    updateBlock();
}

void ImagePager::ReadQueue::takeFirst(osg::ref_ptr<ImageRequest>& request)
{
    const std::lock_guard lock(_requestMutex);
    std::erase_if(_requestList, [&](const osg::ref_ptr<ImageRequest>& each) {
        const bool abandoned = each->_repeated && each->_frameNumber + 1 < _pager->_frameNumber;
        each->_pending = !abandoned && each->_attachmentPoint.valid();
        return !each->_pending;
    });
    sort();
    request = _requestList.empty() ? nullptr : _requestList.front().get();
    if (request) _requestList.erase(_requestList.begin());
    updateBlock();
}

void ImagePager::ReadQueue::clear()
{
    const std::lock_guard lock(_requestMutex);
    for (const osg::ref_ptr<ImageRequest>& request : _requestList) request->_pending = false;
    _requestList.clear();
    updateBlock();
}

// Threads

ImagePager::ImageThread::ImageThread(ImagePager* pager, Mode mode, const std::string& name)
    : _pager(pager), _mode(mode), _name(name), _queue(pager->_readQueue)
{}

ImagePager::ImageThread::ImageThread(const ImageThread& other, ImagePager* pager)
    : ImageThread(pager, other._mode, other._name)
{}

ImagePager::ImageThread::~ImageThread() { ImageThread::cancel(); }

void ImagePager::ImageThread::setDone(bool done)
{
    const std::lock_guard lock(_queue->_requestMutex);
    _done = done;
    _queue->_changed.broadcast();
}

int ImagePager::ImageThread::cancel()
{
    setDone(true);
    join();
    return 0;
}

void ImagePager::ImageThread::run()
{
    while (true)
    {
        std::unique_lock lock(_queue->_requestMutex);
        while (!_done && !_queue->hasWork()) _queue->_changed.wait(&_queue->_requestMutex);
        if (_done) return;
        osg::ref_ptr<ImageRequest> request;
        _queue->takeFirst(request);
        lock.unlock();
        if (request) _pager->load(*request);
    }
}

void ImagePager::startThreads()
{
    if (_startThreadCalled) return;
    const std::lock_guard lock(_run_mutex);
    for (const osg::ref_ptr<ImageThread>& thread : _imageThreads)
    {
        thread->setDone(false);
        thread->startThread();
    }
    _startThreadCalled = true;
}

int ImagePager::cancel()
{
    const std::lock_guard lock(_run_mutex);
    for (const osg::ref_ptr<ImageThread>& thread : _imageThreads) thread->setDone(true);
    for (const osg::ref_ptr<ImageThread>& thread : _imageThreads) thread->cancel();
    _startThreadCalled = false;
    return 0;
}

// The pager

ImagePager::ImagePager()
    : _readQueue(new ReadQueue(this, "Image Queue")), _completedQueue(new RequestQueue), _failures(new paging::Failures)
{
    for (int i = 1; i <= numImageThreads; ++i)
        _imageThreads.emplace_back(
            new ImageThread(this, ImageThread::HANDLE_ALL_REQUESTS, "Image Thread " + std::to_string(i)));
}

ImagePager::~ImagePager()
{
    cancel();
    // The sequences may go on with another pager.
    _readQueue->clear();
    for (const osg::ref_ptr<ImageRequest>& request : _completedQueue->_requestList) request->_pending = false;
}

osg::ref_ptr<osg::Image> ImagePager::readRefImageFile(const std::string& fileName, const osg::Referenced* options)
{
    return osgDB::readRefImageFile(fileName, imageOptions(options));
}

void ImagePager::requestImageFile(const std::string& fileName, osg::Object* attachmentPoint, int attachmentIndex,
                                  double timeToMergeBy, const osg::FrameStamp* framestamp,
                                  osg::ref_ptr<osg::Referenced>& imageRequest, const osg::Referenced* options)
{
    startThreads();
    const double now = paging::timeOf(framestamp);
    const std::lock_guard lock(_readQueue->_requestMutex);
    osg::ref_ptr<ImageRequest> request = dynamic_cast<ImageRequest*>(imageRequest.get());
    if (!request || request->_fileName != fileName || request->_attachmentIndex != attachmentIndex ||
        request->_attachmentPoint != attachmentPoint)
    {
        imageRequest = request = new ImageRequest;
        request->_fileName = fileName;
        request->_attachmentPoint = attachmentPoint;
        request->_attachmentIndex = attachmentIndex;
        request->_pending = false;
    }
    else if (now < request->_retryTime)
        return;

    request->_repeated = request->_pending;
    request->_timestamp = now;
    request->_timeToMergeBy = timeToMergeBy;
    request->_frameNumber = framestamp ? framestamp->getFrameNumber() : unsigned(_frameNumber);
    if (std::exchange(request->_pending, true)) return;
    request->_readOptions = const_cast<Options*>(imageOptions(options));
    _readQueue->add(request.get());
}

void ImagePager::load(ImageRequest& request)
{
    ReaderWriter::ReadResult result = paging::readCatching(
        [&] { return Registry::instance()->readImage(request._fileName, request._readOptions.get()); });
    if (!result.validImage())
    {
        _failures->report(request._fileName, result);
        const std::lock_guard lock(_readQueue->_requestMutex);
        request._retryTime = request._timestamp + paging::retryDelay(++request._numFailures);
        request._pending = false;
        return;
    }
    _failures->forget(request._fileName);
    request._loadedImage = result.getImage();
    const std::lock_guard lock(_completedQueue->_requestMutex);
    _completedQueue->_requestList.emplace_back(&request);
}

bool ImagePager::requiresUpdateSceneGraph() const { return _completedQueue->size() > 0; }

void ImagePager::updateSceneGraph(const osg::FrameStamp& frameStamp)
{
    _frameNumber.exchange(frameStamp.getFrameNumber());
    RequestQueue::RequestList completed;
    std::unique_lock completedLock(_completedQueue->_requestMutex);
    completed.swap(_completedQueue->_requestList);
    completedLock.unlock();

    for (const osg::ref_ptr<ImageRequest>& request : completed)
    {
        // The request lives on in its sequence, and must not keep a discarded frame alive.
        const osg::ref_ptr<osg::Image> image = std::exchange(request->_loadedImage, nullptr);
        if (osg::ref_ptr<osg::Object> target; request->_attachmentPoint.lock(target))
            attachImage(image.get(), *target, request->_attachmentIndex);
        const std::lock_guard lock(_readQueue->_requestMutex);
        request->_pending = false;
    }
}

void ImagePager::signalBeginFrame(const osg::FrameStamp* framestamp)
{
    if (framestamp) _frameNumber.exchange(framestamp->getFrameNumber());
}

// Only subclasses have anything to do at the end of a frame.
void ImagePager::signalEndFrame() {}

} // namespace osgDB
