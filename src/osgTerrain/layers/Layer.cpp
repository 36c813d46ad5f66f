#include <osgTerrain/Layer>

#include "LayerData.h"

#include <cmath>

namespace osgTerrain
{
namespace
{
constexpr std::string_view setPrefix = "set:";

template<class Value> bool validValue(const Layer& layer, unsigned int i, unsigned int j, Value& value)
{
    const ValidDataOperator* test = layer.getValidDataOperator();
    return layer.getValue(i, j, value) && (!test || (*test)(value));
}

bool blendCorners(const Layer& layer, double x, double y, bool onlyValid, float& value)
{
    unsigned int column = 0, row = 0;
    double across = 0, up = 0;
    layer.computeIndices(x, y, column, row, across, up);

    double sum = 0, weights = 0;
    for (unsigned int corner = 0; corner < 4; ++corner)
    {
        const unsigned int i = column + corner % 2, j = row + corner / 2;
        const double weight = (i > column ? across : 1 - across) * (j > row ? up : 1 - up);
        float sample = 0;
        if (!(weight > 0) || !(onlyValid ? layer.getValidValue(i, j, sample) : layer.getValue(i, j, sample))) continue;
        sum += weight * sample;
        weights += weight;
    }
    value = weights > 0 ? static_cast<float>(sum / weights) : 0;
    return weights > 0;
}

void splitCoordinate(double local, unsigned int samples, unsigned int& cell, double& fraction)
{
    const double cells = samples > 0 ? samples - 1 : 0, position = local * cells;
    cell = position > 0 ? static_cast<unsigned int>(std::min(position, cells)) : 0;
    fraction = position - cell;
}

osg::BoundingSphere flatBound(const Locator& locator)
{
    osg::Vec3d center, corner;
    if (!locator.convertLocalToModel({0.5, 0.5, 0}, center) || !locator.convertLocalToModel({0, 0, 0}, corner))
        return {};
    osg::BoundingSphere bound(center, (corner - center).length());
    for (const osg::Vec3d& local : {osg::Vec3d(1, 0, 0), osg::Vec3d(0, 1, 0), osg::Vec3d(1, 1, 0)})
        if (locator.convertLocalToModel(local, corner)) bound.expandRadiusBy(corner);
    return bound;
}
} // namespace

std::string createCompoundSetNameAndFileName(const std::string& setname, const std::string& filename)
{
    return setname.empty() ? filename : std::string(setPrefix) + setname + ':' + filename;
}

void extractSetNameAndFileName(const std::string& compoundstring, std::string& setname, std::string& filename)
{
    const bool hasSet = compoundstring.starts_with(setPrefix);
    const std::string rest = compoundstring.substr(hasSet ? setPrefix.size() : 0);
    const std::size_t end = hasSet ? std::min(rest.find(':'), rest.size()) : 0;
    setname = rest.substr(0, end);
    filename = rest.substr(std::min(end + hasSet, rest.size()));
}

osg::BoundingSphere boundOf(const Layer& layer, const Locator& locator, float verticalScale)
{
    const unsigned int columns = layer.getNumColumns(), rows = layer.getNumRows();
    if (verticalScale == 0 || columns < 2 || rows < 2) return flatBound(locator);

    osg::BoundingBox box;
    for (unsigned int j = 0; j < rows; ++j)
        for (unsigned int i = 0; i < columns; ++i)
        {
            float height = 0;
            if (!layer.getValidValue(i, j, height) || !std::isfinite(height)) continue;
            const osg::Vec3d local(i / (columns - 1.0), j / (rows - 1.0), height * verticalScale);
            if (osg::Vec3d model; locator.convertLocalToModel(local, model)) box.expandBy(model);
        }
    return box.valid() ? osg::BoundingSphere(box) : osg::BoundingSphere();
}

Layer* resolved(Layer* layer)
{
    if (auto* choice = dynamic_cast<SwitchLayer*>(layer)) return resolved(choice->getLayer(choice->getActiveLayer()));
    auto* proxy = dynamic_cast<ProxyLayer*>(layer);
    return proxy && proxy->getImplementation() ? resolved(proxy->getImplementation()) : layer;
}

osg::HeightField* heightFieldOf(Layer* layer)
{
    auto* heights = dynamic_cast<HeightFieldLayer*>(resolved(layer));
    return heights ? heights->getHeightField() : nullptr;
}

Layer::Layer() = default;

Layer::Layer(const Layer& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _filename(other._filename), _locator(other._locator), _minLevel(other._minLevel),
      _maxLevel(other._maxLevel), _validDataOperator(other._validDataOperator), _defaultValue(other._defaultValue),
      _minFilter(other._minFilter), _magFilter(other._magFilter)
{}

Layer::~Layer() = default;

std::string Layer::getCompoundName() const { return createCompoundSetNameAndFileName(getSetName(), getFileName()); }

bool Layer::transform(float, float) { return false; }

bool Layer::getValue(unsigned int, unsigned int, float&) const { return false; }

bool Layer::getValue(unsigned int, unsigned int, osg::Vec2&) const { return false; }

bool Layer::getValue(unsigned int, unsigned int, osg::Vec3&) const { return false; }

bool Layer::getValue(unsigned int, unsigned int, osg::Vec4&) const { return false; }

bool Layer::getValidValue(unsigned int i, unsigned int j, float& value) const { return validValue(*this, i, j, value); }

bool Layer::getValidValue(unsigned int i, unsigned int j, osg::Vec2& value) const
{
    return validValue(*this, i, j, value);
}

bool Layer::getValidValue(unsigned int i, unsigned int j, osg::Vec3& value) const
{
    return validValue(*this, i, j, value);
}

bool Layer::getValidValue(unsigned int i, unsigned int j, osg::Vec4& value) const
{
    return validValue(*this, i, j, value);
}

void Layer::computeIndices(double ndc_x, double ndc_y, unsigned int& i, unsigned int& j, double& ir, double& jr) const
{
    splitCoordinate(ndc_x, getNumColumns(), i, ir);
    splitCoordinate(ndc_y, getNumRows(), j, jr);
}

bool Layer::getInterpolatedValue(double ndc_x, double ndc_y, float& value) const
{
    return blendCorners(*this, ndc_x, ndc_y, false, value);
}

bool Layer::getInterpolatedValidValue(double ndc_x, double ndc_y, float& value) const
{
    return blendCorners(*this, ndc_x, ndc_y, true, value);
}

osg::BoundingSphere Layer::computeBound(bool treatAsElevationLayer) const
{
    return _locator ? boundOf(*this, *_locator, treatAsElevationLayer ? 1 : 0) : osg::BoundingSphere();
}
} // namespace osgTerrain
