#pragma once

// What every file format does when it reads a tile.

#include <osgDB/ReadFile>
#include <osgTerrain/Terrain>

namespace osgTerrain
{
/// A slot beyond these is taken for damage, as the tile would have to make room for all before it.
constexpr unsigned int mostColorLayers = 1024;

inline bool defersExternalLayers()
{
    const auto& callback = TerrainTile::getTileLoadedCallback();
    return callback && callback->deferExternalLayerLoading();
}

/// Joins the tile to the Terrain that it is being paged in for, and shows it to the application.
inline void finishLoading(TerrainTile& tile, const osgDB::Options* options)
{
    if (osg::ref_ptr<osg::Node> owner; options && options->getTerrain().lock(owner))
        tile.setTerrain(owner->asTerrain());
    if (const auto callback = TerrainTile::getTileLoadedCallback()) callback->loaded(&tile, options);
}

/// The layer keeps the name even if the file is not read.
inline void loadExternal(ImageLayer& layer, const std::string& file, const osgDB::Options* options)
{
    layer.setFileName(file);
    if (!file.empty() && !defersExternalLayers()) layer.setImage(osgDB::readRefImageFile(file, options));
}

inline void loadExternal(HeightFieldLayer& layer, const std::string& file, const osgDB::Options* options)
{
    layer.setFileName(file);
    if (!file.empty()) layer.setHeightField(osgDB::readRefHeightFieldFile(file, options));
}

/// Only a plugin for GDAL knows how to serve such a file, so without one the layer stays a name.
inline void loadExternal(ProxyLayer& layer, const std::string& file, const osgDB::Options* options)
{
    layer.setFileName(file);
    const osgDB::ReaderWriter* gdal = osgDB::Registry::instance()->getReaderWriterForExtension("gdal");
    osgDB::ReaderWriter::ReadResult result = std::string("there is no gdal plugin");
    if (gdal) result = gdal->readObject(file + ".gdal", options);
    layer.setImplementation(dynamic_cast<Layer*>(result.getObject()));
    if (!layer.getImplementation())
        OSG_WARN << "The osgTerrain::ProxyLayer \"" << file << "\" has no data: " << result.statusMessage()
                 << std::endl;
}
} // namespace osgTerrain
