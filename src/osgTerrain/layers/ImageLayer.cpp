#include "LayerData.h"

#include "osg/util/NumberTypes.h"

#include <cstring>
#include <limits>

namespace osgTerrain
{
namespace
{
/// Calls use(T()) with the type of the image's components. False if they are not plain numbers.
template<class Use> bool withComponentType(const osg::Image* image, Use use)
{
    return image && image->data() && !image->isCompressed() && osg::withNumberType(image->getDataType(), use);
}

template<class T> double loadComponent(const unsigned char* first, std::size_t index)
{
    T component;
    std::memcpy(&component, first + index * sizeof(T), sizeof(T));
    return component;
}

template<class T> void transformRow(unsigned char* row, std::size_t count, double offset, double scale)
{
    using Limits = std::numeric_limits<T>;
    for (std::size_t i = 0; i < count; ++i)
    {
        const double wanted = offset + loadComponent<T>(row, i) * scale;
        const auto held = static_cast<T>(std::clamp<double>(wanted, Limits::lowest(), Limits::max()));
        std::memcpy(row + i * sizeof(T), &held, sizeof(T));
    }
}
} // namespace

ImageLayer::ImageLayer(osg::Image* image) : _image(image) {}

ImageLayer::ImageLayer(const ImageLayer& other, const osg::CopyOp& copyop)
    : Layer(other, copyop), _image(copyOf(other._image, copyop))
{}

ImageLayer::~ImageLayer() = default;

void ImageLayer::setImage(osg::Image* image) { _image = image; }

const std::string& ImageLayer::getFileName() const { return _image ? _image->getFileName() : Layer::getFileName(); }

void ImageLayer::setFileName(const std::string& name)
{
    Layer::setFileName(name);
    if (_image) _image->setFileName(name);
}

unsigned int ImageLayer::getNumRows() const { return _image ? _image->t() : 0; }

unsigned int ImageLayer::getNumColumns() const { return _image ? _image->s() : 0; }

bool ImageLayer::transform(float offset, float scale)
{
    return withComponentType(_image.get(), [&](auto type) {
        const std::size_t perRow =
            std::size_t(_image->s()) * osg::Image::computeNumComponents(_image->getPixelFormat());
        for (int slice = 0; slice < _image->r(); ++slice)
            for (int row = 0; row < _image->t(); ++row)
                transformRow<decltype(type)>(_image->data(0, row, slice), perRow, offset, scale);
        dirty();
    });
}

bool ImageLayer::getValue(unsigned int i, unsigned int j, osg::Vec4& value) const
{
    if (i >= ImageLayer::getNumColumns() || j >= ImageLayer::getNumRows()) return false;
    return withComponentType(_image.get(), [&](auto type) {
        value = _defaultValue;
        const unsigned int count = std::min(osg::Image::computeNumComponents(_image->getPixelFormat()), 4u);
        for (unsigned int c = 0; c < count; ++c) value[c] = loadComponent<decltype(type)>(_image->data(i, j), c);
    });
}

OSGTERRAIN_SHORT_VALUES(ImageLayer)

unsigned int ImageLayer::getModifiedCount() const { return _image ? _image->getModifiedCount() : 0; }

void ImageLayer::setModifiedCount(unsigned int count)
{
    if (_image) _image->setModifiedCount(count);
}

void ImageLayer::dirty()
{
    if (_image) _image->dirty();
}
} // namespace osgTerrain
