#include <osgTerrain/TerrainTile>

#include <osgDB/ReadFile>

namespace osgTerrain
{
namespace
{
void readAllowedImages(const WhiteListTileLoadedCallback& list, Layer* layer, const osgDB::Options* options)
{
    if (auto* single = dynamic_cast<ImageLayer*>(layer)) list.readImageLayer(single, options);
    auto* several = dynamic_cast<CompositeLayer*>(layer);
    for (unsigned int i = 0; several && i < several->getNumLayers(); ++i)
        readAllowedImages(list, several->getLayer(i), options);

    auto* choice = dynamic_cast<SwitchLayer*>(layer);
    for (unsigned int i = 0; choice && !choice->getImage() && i < choice->getNumLayers(); ++i)
        if (choice->getLayer(i) && choice->getLayer(i)->getImage()) choice->setActiveLayer(static_cast<int>(i));
}

/// The layer itself or a part of it.
Layer* firstWithImage(Layer* layer)
{
    auto* several = dynamic_cast<CompositeLayer*>(layer);
    if (!several) return layer && layer->getImage() ? layer : nullptr;
    for (unsigned int i = 0; i < several->getNumLayers(); ++i)
        if (Layer* found = firstWithImage(several->getLayer(i))) return found;
    return nullptr;
}

/// Gives what is to take the layer's slot.
Layer* withStandIn(Layer* layer, Layer* standIn)
{
    auto* several = dynamic_cast<CompositeLayer*>(layer);
    if (!several) return !layer || (dynamic_cast<ImageLayer*>(layer) && !layer->getImage()) ? standIn : layer;

    for (unsigned int i = 0; i < std::max(several->getNumLayers(), 1u); ++i)
        several->setLayer(i, withStandIn(several->getLayer(i), standIn));
    auto* choice = dynamic_cast<SwitchLayer*>(layer);
    if (choice && !choice->getLayer(choice->getActiveLayer())) choice->setActiveLayer(0);
    return layer;
}
} // namespace

WhiteListTileLoadedCallback::WhiteListTileLoadedCallback() = default;

WhiteListTileLoadedCallback::~WhiteListTileLoadedCallback() = default;

bool WhiteListTileLoadedCallback::layerAcceptable(const std::string& setname) const
{
    return _allowAll || setname.empty() || _setWhiteList.contains(setname);
}

bool WhiteListTileLoadedCallback::readImageLayer(ImageLayer* imageLayer, const osgDB::Options* options) const
{
    if (!imageLayer) return false;
    const std::string file = imageLayer->getFileName();
    if (!imageLayer->getImage() && !file.empty() && layerAcceptable(imageLayer->getSetName()))
        imageLayer->setImage(osgDB::readRefImageFile(file, options));
    return imageLayer->getImage() != nullptr;
}

bool WhiteListTileLoadedCallback::deferExternalLayerLoading() const { return true; }

void WhiteListTileLoadedCallback::loaded(TerrainTile* tile, const osgDB::Options* options) const
{
    osg::ref_ptr<Layer> standIn;
    for (unsigned int i = 0; i < tile->getNumColorLayers(); ++i)
    {
        readAllowedImages(*this, tile->getColorLayer(i), options);
        if (!standIn) standIn = firstWithImage(tile->getColorLayer(i));
    }
    if (!standIn) return;

    for (unsigned int i = 0; i < std::max(tile->getNumColorLayers(), _minumumNumberOfLayers); ++i)
    {
        osg::ref_ptr<Layer> layer = withStandIn(tile->getColorLayer(i), standIn.get());
        if (auto* choice = dynamic_cast<SwitchLayer*>(layer.get()); choice && _replaceSwitchLayer)
            layer = choice->getLayer(choice->getActiveLayer());
        tile->setColorLayer(i, layer);
    }
}
} // namespace osgTerrain
