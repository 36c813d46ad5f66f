#include "LayerData.h"

namespace osgTerrain
{
HeightFieldLayer::HeightFieldLayer(osg::HeightField* field) : _heightField(field) {}

HeightFieldLayer::HeightFieldLayer(const HeightFieldLayer& other, const osg::CopyOp& copyop)
    : Layer(other, copyop), _modifiedCount(other._modifiedCount), _heightField(copyOf(other._heightField, copyop))
{}

HeightFieldLayer::~HeightFieldLayer() = default;

void HeightFieldLayer::setHeightField(osg::HeightField* field)
{
    _heightField = field;
    dirty();
}

unsigned int HeightFieldLayer::getNumRows() const { return _heightField ? _heightField->getNumRows() : 0; }

unsigned int HeightFieldLayer::getNumColumns() const { return _heightField ? _heightField->getNumColumns() : 0; }

bool HeightFieldLayer::transform(float offset, float scale)
{
    if (!_heightField) return false;
    for (float& height : _heightField->getHeightList()) height = offset + height * scale;
    dirty();
    return true;
}

bool HeightFieldLayer::getValue(unsigned int i, unsigned int j, osg::Vec4& value) const
{
    if (!_heightField || i >= _heightField->getNumColumns() || j >= _heightField->getNumRows()) return false;
    value = _defaultValue;
    value.x() = _heightField->getHeight(i, j);
    return true;
}

OSGTERRAIN_SHORT_VALUES(HeightFieldLayer)
} // namespace osgTerrain
