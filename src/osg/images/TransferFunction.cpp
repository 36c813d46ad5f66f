#include <osg/TransferFunction>

#include <cmath>

namespace osg
{
namespace
{

const Vec4 noTransferColor(1, 1, 1, 1);

Vec4 blendAt(float value, const std::pair<float, Vec4>& lower, const std::pair<float, Vec4>& upper)
{
    const float share = upper.first > lower.first ? (value - lower.first) / (upper.first - lower.first) : 1;
    return lower.second * (1 - share) + upper.second * share;
}

} // namespace

TransferFunction::TransferFunction() = default;

TransferFunction::TransferFunction(const TransferFunction& other, const CopyOp& copyop)
    : Object(other, copyop), _image(other._image ? new Image(*other._image, CopyOp::DEEP_COPY_IMAGES) : nullptr)
{}

TransferFunction::~TransferFunction() = default;

TransferFunction1D::TransferFunction1D() = default;

TransferFunction1D::TransferFunction1D(const TransferFunction1D& other, const CopyOp& copyop)
    : TransferFunction(other, copyop), _colorMap(other._colorMap)
{}

void TransferFunction1D::setColor(float value, const Vec4& color, bool updateImage)
{
    _colorMap.insert_or_assign(value, color);
    if (updateImage) this->updateImage();
}

Vec4 TransferFunction1D::getColor(float value) const
{
    if (_colorMap.empty()) return noTransferColor;
    const auto above = _colorMap.upper_bound(value);
    if (above == _colorMap.begin()) return above->second;
    const auto below = std::prev(above);
    return above == _colorMap.end() ? below->second : blendAt(value, *below, *above);
}

void TransferFunction1D::clear(const Vec4& color) { assign({{getMinimum(), color}, {getMaximum(), color}}); }

void TransferFunction1D::assign(const ColorMap& colors)
{
    _colorMap = colors;
    updateImage();
}

void TransferFunction1D::allocate(unsigned int numImageCells)
{
    _image = new Image;
    _image->allocateImage(int(std::max(numImageCells, 1u)), 1, 1, GL_RGBA, GL_FLOAT);
    updateImage();
}

float TransferFunction1D::valueOfCell(unsigned int cell) const
{
    return std::lerp(getMinimum(), getMaximum(), float(cell) / float(std::max(getNumberImageCells() - 1, 1u)));
}

void TransferFunction1D::updateImage()
{
    constexpr unsigned int usualCells = 1024;
    if (!_image || !_image->data()) return _colorMap.empty() ? void() : allocate(usualCells);
    for (unsigned int cell = 0; cell < getNumberImageCells(); ++cell)
        _image->setColor(getColor(valueOfCell(cell)), cell);
    _image->dirty();
}

Vec4 TransferFunction1D::getPixelValue(unsigned int cell) const
{
    return cell < getNumberImageCells() ? _image->getColor(cell) : noTransferColor;
}

void TransferFunction1D::assignToImage(float lowerValue, const Vec4& lowerColor, float upperValue,
                                       const Vec4& upperColor)
{
    for (unsigned int cell = 0; cell < getNumberImageCells(); ++cell)
        if (const float value = valueOfCell(cell); value >= lowerValue && value <= upperValue)
            _image->setColor(blendAt(value, {lowerValue, lowerColor}, {upperValue, upperColor}), cell);
    if (_image) _image->dirty();
}

} // namespace osg
