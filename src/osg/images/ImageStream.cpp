#include <osg/ImageStream>

#include <limits>

namespace osg
{
ImageStream::ImageStream() { setDataVariance(DYNAMIC); }

ImageStream::ImageStream(const ImageStream& image, const CopyOp& copyop)
    : Image(image, copyop), _status(image._status), _loopingMode(image._loopingMode), _audioStreams(image._audioStreams)
{}

ImageStream::~ImageStream() = default;

int ImageStream::compare(const Image& rhs) const { return Image::compare(rhs); }

void ImageStream::setLoopingMode(LoopingMode mode)
{
    if (mode == _loopingMode) return;
    _loopingMode = mode;
    applyLoopingMode();
}

double ImageStream::getCreationTime() const { return std::numeric_limits<double>::infinity(); }
} // namespace osg
