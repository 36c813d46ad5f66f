#include "DisplacementState.h"

#include "osg/composition/EmbeddedGlsl.h"

#include <osg/ShaderMode>
#include <osg/Texture2D>

#include <mutex>

namespace osgTerrain
{
namespace
{
constexpr osg::composition::GlslFile modeFiles[] = {
#include "TerrainGlsl.inc"
};

constexpr unsigned int colorUnits = 8;
/// The last that every profile offers to a vertex shader, and so clear of the colour layers and of shadow maps.
constexpr int heightUnit = 15;

/// Tiles share their modes, so that they share programs. Each `@` in the file stands for the unit.
osg::ShaderAttribute* sharedMode(const std::string& file, unsigned int unit = 0)
{
    static std::mutex mutex;
    static std::map<std::string, osg::ref_ptr<osg::ShaderAttribute>> made;

    const std::lock_guard lock(mutex);
    const std::string name = "osgTerrain." + file + std::to_string(unit);
    osg::ref_ptr<osg::ShaderAttribute>& attribute = made[name];
    if (attribute) return attribute.get();

    const osg::ref_ptr<osg::ShaderMode> mode = new osg::ShaderMode(name);
    mode->addSource(osg::composition::numberedTextOf(modeFiles, file, unit));
    attribute = mode->createAttribute();
    if (file == "layerSum")
    {
        auto* weights = new osg::Uniform(osg::Uniform::FLOAT, "TextureWeights", colorUnits);
        for (unsigned int i = 0; i < colorUnits; ++i) weights->setElement(i, 1.0f);
        attribute->addUniform(weights);
    }
    return attribute.get();
}

osg::ref_ptr<osg::Texture2D> makeHeightTexture(osg::HeightField& field)
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(field.getNumColumns(), field.getNumRows(), 1, GL_RED, GL_FLOAT);
    image->setInternalTextureFormat(GL_R32F);
    std::ranges::copy(field.getHeightList(), reinterpret_cast<float*>(image->data()));

    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image.get());
    texture->setResizeNonPowerOfTwoHint(false);
    for (const auto filter : {osg::Texture::MIN_FILTER, osg::Texture::MAG_FILTER})
        texture->setFilter(filter, osg::Texture::NEAREST);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T})
        texture->setWrap(axis, osg::Texture::CLAMP_TO_EDGE);
    return texture;
}

/// From the local x and y and the height to the layer's coordinates. Between two locators it is exact at three corners.
osg::Matrixd placementOf(const ColorLayer& layer, const Locator& master)
{
    const osg::Vec2 origin = layer.texCoordAt(master, {0, 0, 0});
    osg::Matrixd placement = osg::Matrixd::translate(origin.x(), origin.y(), 0);
    for (int axis = 0; axis < 3; ++axis)
    {
        const osg::Vec2 step = layer.texCoordAt(master, osg::Vec3d(axis == 0, axis == 1, axis == 2)) - origin;
        placement(axis, 0) = step.x();
        placement(axis, 1) = step.y();
    }
    return placement;
}
} // namespace

void addDisplacement(osg::HeightField& field, float verticalScale, osg::StateSet& stateset)
{
    stateset.setTextureAttribute(heightUnit, makeHeightTexture(field).get());
    stateset.addUniform(new osg::Uniform("terrainTexture", heightUnit));
    stateset.addUniform(new osg::Uniform("terrainVerticalScale", verticalScale));
    stateset.setAttribute(sharedMode("displacement"));
}

void addDisplacedColors(std::span<const ColorLayer> layers, const Locator& master, osg::StateSet& stateset)
{
    const auto beyond = std::ranges::find_if(layers, [](const ColorLayer& layer) { return layer.unit >= colorUnits; });
    layers = {layers.begin(), beyond};
    addLayerTextures(layers, stateset);

    const bool blends = layers.size() > 1;
    if (blends) stateset.setAttribute(sharedMode("layerSum"));
    int ordinal = 0;
    for (const ColorLayer& layer : layers)
    {
        const std::string unit = std::to_string(layer.unit);
        stateset.addUniform(new osg::Uniform(("colorTexture" + std::to_string(ordinal++)).c_str(), int(layer.unit)));
        stateset.addUniform(
            new osg::Uniform(("terrainPlacement" + unit).c_str(), osg::Matrixf(placementOf(layer, master))));
        stateset.setAttribute(sharedMode("layerCoords", layer.unit));
        if (blends) stateset.setAttribute(sharedMode("layerShare", layer.unit));
    }
}
} // namespace osgTerrain
