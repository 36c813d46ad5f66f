#include <osg/ImageSequence>

#include "osg/util/WarnOnce.h"

#include <OpenThreads/ScopedLock>
#include <osg/NodeVisitor>
#include <osg/Notify>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

namespace osg
{
namespace
{
using SequenceLock = OpenThreads::ScopedLock<OpenThreads::Mutex>;

constexpr double clockNotStarted = std::numeric_limits<double>::max();

ImageSequence::ImageData& grownTo(ImageSequence::ImageDataList& frames, unsigned int pos)
{
    if (pos >= frames.size()) frames.resize(pos + std::size_t(1));
    return frames[pos];
}

bool awaitsFile(const ImageSequence::ImageData& frame) { return !frame._image && !frame._filename.empty(); }

/// When reading lags, the nearest frame that has arrived between the one shown and the one due; or -1.
int latestArrival(const ImageSequence::ImageDataList& frames, const std::vector<bool>& upcoming, int due, int shown,
                  bool backwards)
{
    const int count = int(upcoming.size());
    for (int back = 1; back < count; ++back)
    {
        const int index = (due + (backwards ? back : count - back)) % count;
        if (index == shown || upcoming[index]) break;
        if (frames[index]._image) return index;
    }
    return -1;
}
} // namespace

ImageSequence::ImageSequence() : _referenceTime(clockNotStarted) {}

ImageSequence::ImageSequence(const ImageSequence& other, const CopyOp& copyop)
    : ImageStream(other, copyop), _referenceTime(other._referenceTime), _timeMultiplier(other._timeMultiplier),
      _mode(other._mode), _length(other._length), _timePerImage(other._timePerImage), _seekTimeSet(other._seekTimeSet),
      _seekTime(other._seekTime), _readOptions(other._readOptions)
{
    const SequenceLock lock(other._mutex);
    for (const ImageData& frame : other._imageDataList)
        _imageDataList.push_back({frame._filename, copyop(frame._image.get()), nullptr});
}

ImageSequence::~ImageSequence() = default;

int ImageSequence::compare(const Image& rhs) const
{
    // Two sequences that show the same picture now may differ in the next frame.
    if (this == &rhs) return 0;
    return std::less<const Image*>()(this, &rhs) ? -1 : 1;
}

void ImageSequence::seek(double time)
{
    _seekTime = time;
    _seekTimeSet = true;
}

void ImageSequence::play() { _status = PLAYING; }
void ImageSequence::pause() { _status = PAUSED; }
void ImageSequence::rewind() { seek(0); }
void ImageSequence::setMode(Mode mode) { _mode = mode; }

void ImageSequence::setLength(double length)
{
    if (!(length > 0))
    {
        OSG_WARN << "The length of image sequence \"" << getName() << "\" must be positive, not " << length << "."
                 << std::endl;
        return;
    }
    _length = length;
    computeTimePerImage();
}

void ImageSequence::computeTimePerImage() { _timePerImage = _length / std::max(getNumImageData(), 1u); }

void ImageSequence::addImageFile(const std::string& fileName) { setImageFile(getNumImageData(), fileName); }

void ImageSequence::setImageFile(unsigned int pos, const std::string& fileName)
{
    const SequenceLock lock(_mutex);
    grownTo(_imageDataList, pos)._filename = fileName;
    computeTimePerImage();
}

std::string ImageSequence::getImageFile(unsigned int pos) const
{
    const SequenceLock lock(_mutex);
    return pos < _imageDataList.size() ? _imageDataList[pos]._filename : std::string();
}

void ImageSequence::addImage(Image* image)
{
    if (!image) return;
    const SequenceLock lock(_mutex);
    _setImage(getNumImageData(), image);
    if (!data()) setImageToChild(static_cast<int>(getNumImageData()) - 1);
}

void ImageSequence::setImage(unsigned int pos, Image* image)
{
    const SequenceLock lock(_mutex);
    _setImage(pos, image);
}

void ImageSequence::_setImage(unsigned int pos, Image* image)
{
    ImageData& frame = grownTo(_imageDataList, pos);
    frame._image = image;
    if (image && frame._filename.empty()) frame._filename = image->getFileName();
    computeTimePerImage();
}

Image* ImageSequence::getImage(unsigned int pos)
{
    return const_cast<Image*>(static_cast<const ImageSequence*>(this)->getImage(pos));
}

const Image* ImageSequence::getImage(unsigned int pos) const
{
    const SequenceLock lock(_mutex);
    return pos < _imageDataList.size() ? _imageDataList[pos]._image.get() : nullptr;
}

void ImageSequence::setImageToChild(int pos)
{
    if (pos < 0 || pos >= int(_imageDataList.size())) return;
    Image* frame = _imageDataList[pos]._image.get();
    if (!frame) return;

    // A frame with no file behind it could not be read again.
    const bool discards = _mode == PAGE_AND_DISCARD_USED_IMAGES || _mode == LOAD_AND_DISCARD_IN_UPDATE_TRAVERSAL;
    const int previous = std::exchange(_previousAppliedImageIndex, pos);
    if (discards && previous != pos && previous >= 0 && previous < int(_imageDataList.size()) &&
        !_imageDataList[previous]._filename.empty())
        _imageDataList[previous] = {_imageDataList[previous]._filename, nullptr, nullptr};

    if (frame == _shown.get() && frame->data() == data()) return;
    Image::setImage(frame->s(), frame->t(), frame->r(), frame->getInternalTextureFormat(), frame->getPixelFormat(),
                    frame->getDataType(), frame->data(), NO_DELETE, frame->getPacking(), frame->getRowLength());
    setMipmapLevels(frame->getMipmapLevels());
    _shown = frame;
}

int ImageSequence::imageIndex(double time)
{
    if (getLoopingMode() == LOOPING) time -= std::floor(time / _length) * _length;
    const double last = double(_imageDataList.size()) - 1;
    return static_cast<int>(std::min(time > 0 ? time / _timePerImage : 0, last));
}

/// Returns the time within the sequence. While it stands still, the reference time follows the simulation.
double ImageSequence::advanceClock(double simulationTime)
{
    if (_referenceTime == clockNotStarted) _referenceTime = simulationTime;
    if (_status == PLAYING && !_seekTimeSet && _timeMultiplier != 0)
        _seekTime = (simulationTime - _referenceTime) * _timeMultiplier;
    else if (_timeMultiplier != 0)
        _referenceTime = simulationTime - _seekTime / _timeMultiplier;
    _seekTimeSet = false;
    return _seekTime;
}

void ImageSequence::loadFiles(NodeVisitor& visitor, int index)
{
    for (int i = 0; i < int(_imageDataList.size()); ++i)
    {
        ImageData& frame = _imageDataList[i];
        // A request that is there already marks a file that could not be read.
        if ((i != index && _mode != PRE_LOAD_ALL_IMAGES) || !awaitsFile(frame) || frame._imageRequest) continue;
        frame._image = visitor.getImageRequestHandler()->readRefImageFile(frame._filename, _readOptions.get());
        if (frame._image) continue;
        frame._imageRequest = new Referenced;
        warnOnce("Image sequence \"" + getName() + "\" skips \"" + frame._filename + "\", which cannot be read.");
    }
}

/// Asks for the frames that will be shown within the pre-load time.
void ImageSequence::requestFiles(NodeVisitor& visitor, double time)
{
    NodeVisitor::ImageRequestHandler& handler = *visitor.getImageRequestHandler();
    const double ahead = std::min(std::ceil(handler.getPreLoadTime() / _timePerImage), getNumImageData() - 1.0);
    std::vector<bool> wanted(_imageDataList.size());
    for (int step = 0; step <= ahead; ++step)
    {
        const double delay = step * _timePerImage;
        const int index = imageIndex(time + std::copysign(delay, _timeMultiplier));
        wanted[index] = true;
        if (getImage(index) || getImageFile(index).empty()) continue;
        handler.requestImageFile(getImageFile(index), this, index, visitor.getFrameStamp()->getSimulationTime() + delay,
                                 visitor.getFrameStamp(), _imageDataList[index]._imageRequest, _readOptions.get());
    }

    const SequenceLock lock(_mutex);
    const int due = imageIndex(time);
    if (!_imageDataList[due]._image)
        setImageToChild(latestArrival(_imageDataList, wanted, due, _previousAppliedImageIndex, _timeMultiplier < 0));
    // Frames that were skipped, or came late, are never shown and so would never count as used.
    for (int i = 0; _mode == PAGE_AND_DISCARD_USED_IMAGES && i < int(wanted.size()); ++i)
        if (!wanted[i] && i != _previousAppliedImageIndex && !_imageDataList[i]._filename.empty())
            _imageDataList[i]._image = nullptr;
}

void ImageSequence::update(NodeVisitor* visitor)
{
    if (!visitor || !visitor->getFrameStamp() || _imageDataList.empty()) return;
    computeTimePerImage();
    const double time = advanceClock(visitor->getFrameStamp()->getSimulationTime());
    const int index = imageIndex(time);
    const bool pages = _mode == PAGE_AND_RETAIN_IMAGES || _mode == PAGE_AND_DISCARD_USED_IMAGES;

    // Outside the lock, since a handler may answer at once through setImage.
    if (pages && visitor->getImageRequestHandler()) requestFiles(*visitor, time);

    const SequenceLock lock(_mutex);
    if (!pages && visitor->getImageRequestHandler()) loadFiles(*visitor, index);
    setImageToChild(index);
}
} // namespace osg
