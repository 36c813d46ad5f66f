#include <osgDB/ImageOptions>

namespace osgDB
{

ImageOptions::ImageOptions() = default;
ImageOptions::ImageOptions(const std::string& optionString) : Options(optionString) {}

ImageOptions::ImageOptions(const ImageOptions& other, const osg::CopyOp& copyop) : Options(other, copyop)
{
    _sourceImageSamplingMode = other._sourceImageSamplingMode;
    _sourceImageWindowMode = other._sourceImageWindowMode;
    _sourceRatioWindow = other._sourceRatioWindow;
    _sourcePixelWindow = other._sourcePixelWindow;
    _destinationImage = other._destinationImage;
    _destinationImageWindowMode = other._destinationImageWindowMode;
    _destinationRatioWindow = other._destinationRatioWindow;
    _destinationPixelWindow = other._destinationPixelWindow;
    _destinationDataType = other._destinationDataType;
    _destinationPixelFormat = other._destinationPixelFormat;
}

void ImageOptions::init()
{
    _sourceImageSamplingMode = NEAREST;
    _sourceImageWindowMode = _destinationImageWindowMode = ALL_IMAGE;
    _destinationDataType = _destinationPixelFormat = GL_NONE;
}

} // namespace osgDB
