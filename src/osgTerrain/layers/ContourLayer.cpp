#include "LayerData.h"

namespace osgTerrain
{
ContourLayer::ContourLayer(osg::TransferFunction1D* function) : _tf(function)
{
    _minFilter = _magFilter = osg::Texture::NEAREST;
}

ContourLayer::ContourLayer(const ContourLayer& other, const osg::CopyOp& copyop)
    : Layer(other, copyop), _tf(copyOf(other._tf, copyop))
{}

ContourLayer::~ContourLayer() = default;

void ContourLayer::setTransferFunction(osg::TransferFunction1D* function) { _tf = function; }

const osg::Image* ContourLayer::getImage() const { return _tf ? _tf->getImage() : nullptr; }

osg::Image* ContourLayer::getImage() { return _tf ? _tf->getImage() : nullptr; }

unsigned int ContourLayer::getNumRows() const { return _tf.valid(); }

unsigned int ContourLayer::getNumColumns() const { return _tf ? _tf->getNumberImageCells() : 0; }

bool ContourLayer::transform(float offset, float scale)
{
    if (!_tf) return false;
    for (auto& [height, color] : _tf->getColorMap()) color = color * scale + osg::Vec4(offset, offset, offset, offset);
    _tf->updateImage();
    dirty();
    return true;
}

bool ContourLayer::getValue(unsigned int i, unsigned int, osg::Vec4& value) const
{
    if (i >= ContourLayer::getNumColumns()) return false;
    value = _tf->getPixelValue(i);
    return true;
}

OSGTERRAIN_SHORT_VALUES(ContourLayer)

unsigned int ContourLayer::getModifiedCount() const { return getImage() ? getImage()->getModifiedCount() : 0; }

void ContourLayer::setModifiedCount(unsigned int count)
{
    if (osg::Image* cells = getImage()) cells->setModifiedCount(count);
}

void ContourLayer::dirty()
{
    if (osg::Image* cells = getImage()) cells->dirty();
}
} // namespace osgTerrain
