#include <osgFX/AnisotropicLighting>

#include "Passes.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace osgFX
{
namespace
{
osg::ref_ptr<osg::Image> makeDefaultMap()
{
    constexpr int size = 16;
    osg::ref_ptr<osg::Image> map = new osg::Image;
    map->allocateImage(size, size, 1, GL_RGB, GL_UNSIGNED_BYTE);
    unsigned char* next = map->data();
    for (int texel = 0; texel < size * size; ++texel)
    {
        const auto [row, column] = std::div(texel, size);
        const double grey = 0.75 * row / (size - 1), phase = 10.0 * column / (size - 1);
        for (const double wave : {std::cos(phase), 0.0, std::sin(phase)})
            *next++ = static_cast<unsigned char>(255 * std::clamp(grey + 0.2 * wave * wave * wave, 0.0, 1.0));
    }
    return map;
}

osg::Texture2D* makeMapTexture(osg::Image* map)
{
    auto* texture = new osg::Texture2D(map);
    texture->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP);
    texture->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP);
    return texture;
}
} // namespace

AnisotropicLighting::AnisotropicLighting() : _texture(makeMapTexture(makeDefaultMap().get())) {}

AnisotropicLighting::AnisotropicLighting(const AnisotropicLighting& other, const osg::CopyOp& copyop)
    : Effect(other, copyop), _texture(makeMapTexture(copyop(other.getLightingMap()))), _lightNumber(other._lightNumber)
{}

AnisotropicLighting::~AnisotropicLighting() = default;

void AnisotropicLighting::setLightingMap(osg::Image* image) { _texture->setImage(image); }

bool AnisotropicLighting::hasDefaultLightingMap() const
{
    const osg::Image* map = getLightingMap();
    const osg::ref_ptr<osg::Image> fresh = makeDefaultMap();
    const auto shape = [](const osg::Image& image) {
        return std::tuple(image.s(), image.t(), image.getPixelFormat(), image.getDataType());
    };
    return map && map->data() && shape(*map) == shape(*fresh) &&
           std::memcmp(map->data(), fresh->data(), fresh->getTotalSizeInBytes()) == 0;
}

void AnisotropicLighting::setLightNumber(int number)
{
    _lightNumber = number;
    dirtyTechniques();
}

bool AnisotropicLighting::define_techniques()
{
    if (!checkLight(*this, _lightNumber)) return false;
    const osg::ref_ptr<osg::StateSet> pass = new osg::StateSet;
    pass->setTextureAttribute(0, _texture, forcedOn);
    forceUnitAsMap(*pass, 0);
    forceMode(*pass, {"anisotropicLookup", _lightNumber});
    forceMode(*pass, {"anisotropicColor"});
    pass->setMode(GL_ALPHA_TEST, osg::StateAttribute::OFF);
    addTechnique(new ShadingTechnique("Lighting map", "Looks the colour up in the lighting map", {pass}));
    return true;
}
} // namespace osgFX
