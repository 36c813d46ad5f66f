#include <osgShadow/SoftShadowMap>

#include <osg/Texture3D>

#include <cmath>

namespace osgShadow
{
namespace
{
constexpr const char* softnessName = "osgShadow_softnessWidth";
constexpr const char* jitteringName = "osgShadow_jitteringScale";

/// Each column along r is a spiral over the unit disc from the rim inwards, with two points in a texel.
osg::Image* makeSampleOffsets()
{
    constexpr int side = 16, layers = 32, points = 2 * layers;
    const double goldenAngle = osg::PI * (3 - std::sqrt(5.0));
    auto* image = new osg::Image;
    image->allocateImage(side, side, layers, GL_RGBA, GL_UNSIGNED_BYTE);
    for (int cell = 0; cell < side * side; ++cell)
        for (int point = 0; point < points; ++point)
        {
            const double radius = std::sqrt((points - point - 0.5) / points), angle = point * goldenAngle + cell * cell;
            unsigned char* pair = image->data(cell % side, cell / side, point / 2) + 2 * (point % 2);
            pair[0] = std::lround(127.5 * (1 + radius * std::cos(angle)));
            pair[1] = std::lround(127.5 * (1 + radius * std::sin(angle)));
        }
    return image;
}
} // namespace

SoftShadowMap::SoftShadowMap() = default;

SoftShadowMap::SoftShadowMap(const SoftShadowMap& other, const osg::CopyOp& copyop)
    : ShadowMap(other, copyop), _softnessWidth(other._softnessWidth), _jitteringScale(other._jitteringScale),
      _jitterTextureUnit(other._jitterTextureUnit)
{}

SoftShadowMap::~SoftShadowMap() = default;

void SoftShadowMap::setSoftnessWidth(float width)
{
    _softnessWidth = width;
    replaceUniform(_softnessWidthUniform, new osg::Uniform(softnessName, width));
}

void SoftShadowMap::setJitteringScale(float scale)
{
    _jitteringScale = scale;
    replaceUniform(_jitteringScaleUniform, new osg::Uniform(jitteringName, scale));
}

void SoftShadowMap::setJitterTextureUnit(unsigned int unit)
{
    if (std::exchange(_jitterTextureUnit, unit) != unit) dirty();
}

void SoftShadowMap::createUniforms()
{
    ShadowMap::createUniforms();
    _softnessWidthUniform = new osg::Uniform(softnessName, _softnessWidth);
    _jitteringScaleUniform = new osg::Uniform(jitteringName, _jitteringScale);
    _uniformList.insert(_uniformList.end(), {_softnessWidthUniform, _jitteringScaleUniform,
                                             new osg::Uniform("osgShadow_jitterTexture", int(_jitterTextureUnit))});
    initJittering(_stateset.get());
}

void SoftShadowMap::createShaders() { ShadowMap::createShaders(); }

void SoftShadowMap::initJittering(osg::StateSet* stateset)
{
    constexpr unsigned mostUnits = 256;
    // ShaderModes do not read it, so it neither switches its unit on nor pushes the map or the scene's textures aside.
    if (!stateset || _jitterTextureUnit == _shadowTextureUnit || _jitterTextureUnit >= mostUnits) return;
    auto* texture = new osg::Texture3D(makeSampleOffsets());
    for (const auto filter : {osg::Texture::MIN_FILTER, osg::Texture::MAG_FILTER})
        texture->setFilter(filter, osg::Texture::NEAREST);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T, osg::Texture::WRAP_R})
        texture->setWrap(axis, osg::Texture::REPEAT);
    stateset->setTextureAttribute(_jitterTextureUnit, texture);
}
} // namespace osgShadow
