#include "LayerData.h"

namespace osgTerrain
{
CompositeLayer::CompositeLayer() = default;

CompositeLayer::CompositeLayer(const CompositeLayer& other, const osg::CopyOp& copyop)
    : Layer(other, copyop), _layers(other._layers)
{
    for (CompoundNameLayer& entry : _layers) entry.layer = copyOf(entry.layer, copyop);
}

CompositeLayer::~CompositeLayer() = default;

const Layer* CompositeLayer::getLayer(unsigned int i) const { return const_cast<CompositeLayer*>(this)->getLayer(i); }

Layer* CompositeLayer::getLayer(unsigned int i) { return i < getNumLayers() ? _layers[i].layer.get() : nullptr; }

void CompositeLayer::setLayer(unsigned int i, Layer* layer)
{
    _layers.resize(std::max(_layers.size(), std::size_t(i) + 1));
    _layers[i].layer = layer;
}

void CompositeLayer::addLayer(Layer* layer)
{
    _layers.emplace_back(layer ? layer->getSetName() : "", layer ? layer->getFileName() : "", layer);
}

void CompositeLayer::addLayer(const std::string& compoundname)
{
    _layers.emplace_back();
    setCompoundName(getNumLayers() - 1, compoundname);
}

void CompositeLayer::addLayer(const std::string& setname, const std::string& filename)
{
    _layers.emplace_back(setname, filename, nullptr);
}

void CompositeLayer::removeLayer(unsigned int i)
{
    if (i < getNumLayers()) _layers.erase(std::next(_layers.begin(), i));
}

void CompositeLayer::clear() { _layers.clear(); }

const std::string& CompositeLayer::getSetName(unsigned int i) const
{
    const Layer* layer = getLayer(i);
    return layer ? layer->getSetName() : _layers[i].setname;
}

const std::string& CompositeLayer::getFileName(unsigned int i) const
{
    const Layer* layer = getLayer(i);
    return layer ? layer->getFileName() : _layers[i].filename;
}

std::string CompositeLayer::getCompoundName(unsigned int i) const
{
    return createCompoundSetNameAndFileName(getSetName(i), getFileName(i));
}

void CompositeLayer::setSetName(unsigned int i, const std::string& setname)
{
    if (Layer* layer = getLayer(i)) layer->setSetName(setname);
    _layers[i].setname = setname;
}

void CompositeLayer::setFileName(unsigned int i, const std::string& filename)
{
    if (Layer* layer = getLayer(i)) layer->setFileName(filename);
    _layers[i].filename = filename;
}

void CompositeLayer::setCompoundName(unsigned int i, const std::string& compoundname)
{
    std::string set, file;
    extractSetNameAndFileName(compoundname, set, file);
    setSetName(i, set);
    setFileName(i, file);
}

SwitchLayer::SwitchLayer() = default;

SwitchLayer::SwitchLayer(const SwitchLayer& other, const osg::CopyOp& copyop)
    : CompositeLayer(other, copyop), _activeLayer(other._activeLayer)
{}

SwitchLayer::~SwitchLayer() = default;

const osg::Image* SwitchLayer::getImage() const
{
    const Layer* active = getLayer(_activeLayer);
    return active ? active->getImage() : nullptr;
}

osg::Image* SwitchLayer::getImage()
{
    Layer* active = getLayer(_activeLayer);
    return active ? active->getImage() : nullptr;
}
} // namespace osgTerrain
