#include "Noise.h"

#include <algorithm>
#include <cmath>

namespace island
{
namespace
{
float ease(float t) { return t * t * t * (10 + t * (6 * t - 15)); }

float octave(float x, float y, int period)
{
    const float left = std::floor(x), bottom = std::floor(y), across = ease(x - left), up = ease(y - bottom);
    const auto corner = [&](int i, int j) {
        return hash((int(left) + i) & (period - 1), (int(bottom) + j) & (period - 1));
    };
    return (corner(0, 0) * (1 - across) + corner(1, 0) * across) * (1 - up) +
           (corner(0, 1) * (1 - across) + corner(1, 1) * across) * up;
}
} // namespace

float hash(int x, int y)
{
    unsigned bits = unsigned(x) * 0x9e3779b1u + unsigned(y) * 0x7feb352du + 0x51ed270bu;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return float(bits >> 8) / (1 << 24);
}

float noise(float x, float y, int octaves, int period)
{
    float sum = 0, total = 0;
    for (int i = 0; i < octaves; ++i)
    {
        const int scale = 1 << i;
        // The shift keeps the octaves' grids from lining up.
        sum += octave(x * scale + 7.3f * i, y * scale + 3.7f * i, period * scale) / scale;
        total += 1.0f / scale;
    }
    return sum / total;
}

osg::ref_ptr<osg::Texture2D> makeNoiseTexture()
{
    constexpr int size = 256, period = 8;
    constexpr float texel = float(period) / size;
    std::vector<float> heights;
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x) heights.push_back(noise(x * texel, y * texel, 4, period));
    const auto at = [&](int x, int y) { return heights[(y + size) % size * size + (x + size) % size]; };

    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(size, size, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    unsigned char* out = image->data();
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x)
            for (const float value : {at(x, y), at(y + 90, x + 150), 0.5f + 4 * (at(x + 1, y) - at(x - 1, y)),
                                      0.5f + 4 * (at(x, y + 1) - at(x, y - 1))})
                *out++ = static_cast<unsigned char>(std::lround(255 * std::clamp(value, 0.0f, 1.0f)));

    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
    texture->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    texture->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    return texture;
}

} // namespace island
