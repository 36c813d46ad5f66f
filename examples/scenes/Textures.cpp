#include "Textures.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace demo
{
namespace
{

template<class Painter> osg::ref_ptr<osg::Texture2D> paint(int size, osg::Texture::WrapMode wrap, Painter colorAt)
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(size, size, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x)
        {
            const osg::Vec4 color = colorAt((x + 0.5f) / size, (y + 0.5f) / size);
            for (int i = 0; i < 4; ++i)
                image->data(x, y)[i] = static_cast<unsigned char>(std::clamp(color[i], 0.0f, 1.0f) * 255);
        }
    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image.get());
    texture->setWrap(osg::Texture::WRAP_S, wrap);
    texture->setWrap(osg::Texture::WRAP_T, wrap);
    return texture;
}

float smooth(float low, float high, float value)
{
    const float t = std::clamp((value - low) / (high - low), 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

osg::Vec4 blend(const osg::Vec4& from, const osg::Vec4& to, float share) { return from + (to - from) * share; }

/// Value noise in [0, 1] on a lattice of so many cells, which repeats with period 1.
float noise(float s, float t, int cells)
{
    const auto corner = [cells](int x, int y) {
        std::uint32_t bits =
            std::uint32_t(x % cells) * 7919u + std::uint32_t(y % cells) * 104729u + std::uint32_t(cells);
        for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 15) * 2654435761u;
        return float(bits >> 8) / float(1 << 24);
    };
    const int x = int(s * cells), y = int(t * cells);
    const float across = smooth(0, 1, s * cells - x), up = smooth(0, 1, t * cells - y);
    return std::lerp(std::lerp(corner(x, y), corner(x + 1, y), across),
                     std::lerp(corner(x, y + 1), corner(x + 1, y + 1), across), up);
}

float turbulence(float s, float t)
{
    float sum = 0;
    for (int cells = 4; cells <= 64; cells *= 2) sum += noise(s, t, cells) * 2 / cells;
    return sum;
}

/// 0 on a vein, and 1 away from any.
float veins(float s, float t)
{
    return std::pow(std::abs(std::sin(osg::PIf * (2 * s + 3 * t + 3.5f * turbulence(s, t)))), 0.35f);
}

osg::Vec4 skyAt(float height)
{
    const osg::Vec4 dusk(0.20f, 0.17f, 0.36f, 1), night(0.03f, 0.05f, 0.16f, 1);
    return blend(blend(haze, dusk, smooth(0.0f, 0.2f, height)), night, smooth(0.08f, 0.45f, height));
}

} // namespace

osg::ref_ptr<osg::Texture2D> makeMarble()
{
    return paint(256, osg::Texture::REPEAT, [](float s, float t) {
        return blend({0.62f, 0.58f, 0.56f, 1}, {1.0f, 0.97f, 0.92f, 1}, veins(s, t));
    });
}

osg::ref_ptr<osg::Texture2D> makeTiles()
{
    osg::ref_ptr<osg::Texture2D> tiles = paint(512, osg::Texture::REPEAT, [](float s, float t) {
        const bool pale = (s < 0.5f) == (t < 0.5f);
        const osg::Vec4 stone = pale ? blend({0.5f, 0.47f, 0.45f, 0.8f}, {0.85f, 0.82f, 0.76f, 0.8f}, veins(s, t))
                                     : blend({0.4f, 0.45f, 0.48f, 0.7f}, {0.10f, 0.15f, 0.19f, 0.62f}, veins(t, s));
        const float fromJoint = std::min(std::abs(std::remainder(s, 0.5f)), std::abs(std::remainder(t, 0.5f)));
        return blend({0.08f, 0.07f, 0.07f, 1}, stone, smooth(0.001f, 0.006f, fromJoint));
    });
    tiles->setMaxAnisotropy(8);
    return tiles;
}

osg::ref_ptr<osg::Texture2D> makeSky()
{
    return paint(512, osg::Texture::MIRROR, [](float s, float t) {
        const float height = 2 * t - 1;
        const float cloud = smooth(0.45f, 0.8f, turbulence(std::fmod(s * 2, 1.0f), std::fmod(t * 9, 1.0f)));
        return blend(skyAt(height), {0.85f, 0.5f, 0.42f, 1},
                     0.5f * cloud * smooth(0.01f, 0.08f, height) * smooth(0.45f, 0.1f, height));
    });
}

osg::ref_ptr<osg::Texture2D> makeReflections()
{
    return paint(256, osg::Texture::CLAMP_TO_EDGE, [](float s, float t) {
        const float x = 2 * s - 1, y = 2 * t - 1, z = std::sqrt(std::max(1 - x * x - y * y, 0.0f));
        const float height = 2 * z * y + 0.25f * (turbulence(s, t) - 0.5f);
        const osg::Vec4 above = blend({1.0f, 0.85f, 0.6f, 1}, {0.35f, 0.35f, 0.6f, 1}, smooth(0.0f, 0.9f, height));
        const osg::Vec4 below = blend({0.12f, 0.07f, 0.06f, 1}, {0.75f, 0.5f, 0.35f, 1}, smooth(0.0f, -1.0f, height));
        return blend(below, above, smooth(-0.05f, 0.05f, height));
    });
}

osg::ref_ptr<osg::Texture2D> makeGlow()
{
    return paint(128, osg::Texture::CLAMP_TO_EDGE, [](float s, float t) {
        const float strength = std::pow(std::max(1 - 2 * std::hypot(s - 0.5f, t - 0.5f), 0.0f), 3.0f);
        return osg::Vec4(strength, strength, strength, 1);
    });
}

osg::ref_ptr<osg::Texture2D> makeFrond()
{
    return paint(256, osg::Texture::CLAMP_TO_EDGE, [](float s, float t) {
        const float out = std::abs(2 * s - 1) / std::sqrt(std::sin(osg::PIf * t));
        const float fromMidrib = std::abs(std::remainder(14 * (t - 0.12f * out), 1.0f));
        osg::Vec4 color = blend({0.2f, 0.42f, 0.14f, 1}, {0.45f, 0.62f, 0.2f, 1}, std::min(out, 1.0f));
        color.a() = out < 0.05f || fromMidrib < 0.4f * (1 - out * out);
        return color;
    });
}

} // namespace demo
