#include "LayerData.h"

namespace osgTerrain
{
ProxyLayer::ProxyLayer() = default;

ProxyLayer::ProxyLayer(const ProxyLayer& other, const osg::CopyOp& copyop)
    : Layer(other, copyop), _implementation(copyOf(other._implementation, copyop))
{}

ProxyLayer::~ProxyLayer() = default;

void ProxyLayer::setFileName(const std::string& name)
{
    Layer::setFileName(name);
    if (_implementation) _implementation->setFileName(name);
}

const osg::Image* ProxyLayer::getImage() const { return _implementation ? getImplementation()->getImage() : nullptr; }

osg::Image* ProxyLayer::getImage() { return _implementation ? _implementation->getImage() : nullptr; }

unsigned int ProxyLayer::getNumRows() const { return _implementation ? _implementation->getNumRows() : 0; }

unsigned int ProxyLayer::getNumColumns() const { return _implementation ? _implementation->getNumColumns() : 0; }

bool ProxyLayer::transform(float offset, float scale)
{
    return _implementation && _implementation->transform(offset, scale);
}

bool ProxyLayer::getValue(unsigned int i, unsigned int j, float& value) const
{
    return _implementation && _implementation->getValue(i, j, value);
}

bool ProxyLayer::getValue(unsigned int i, unsigned int j, osg::Vec2& value) const
{
    return _implementation && _implementation->getValue(i, j, value);
}

bool ProxyLayer::getValue(unsigned int i, unsigned int j, osg::Vec3& value) const
{
    return _implementation && _implementation->getValue(i, j, value);
}

bool ProxyLayer::getValue(unsigned int i, unsigned int j, osg::Vec4& value) const
{
    return _implementation && _implementation->getValue(i, j, value);
}

unsigned int ProxyLayer::getModifiedCount() const { return _implementation ? _implementation->getModifiedCount() : 0; }

void ProxyLayer::setModifiedCount(unsigned int count)
{
    if (_implementation) _implementation->setModifiedCount(count);
}

void ProxyLayer::dirty()
{
    if (_implementation) _implementation->dirty();
}

osg::BoundingSphere ProxyLayer::computeBound(bool treatAsElevationLayer) const
{
    if (_implementation && !_locator) return _implementation->computeBound(treatAsElevationLayer);
    return Layer::computeBound(treatAsElevationLayer);
}
} // namespace osgTerrain
