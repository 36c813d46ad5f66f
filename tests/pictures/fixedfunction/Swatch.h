#pragma once

#include "support/Canvas.h"

#include <osg/Group>
#include <osg/MatrixTransform>
#include <osg/Texture2D>

#include <algorithm>
#include <cstring>
#include <random>

/// What the fixed-function tests share: a quad to look at, textures of known texels and seeded random values.
namespace fixedFunctionTests
{
using osg::Matrix;
using osg::ref_ptr;
using osg::StateAttribute;
using osg::Vec3;
using osg::Vec4;

/// Where the eye of a Canvas is.
inline const Vec3 eye(0, 0, 10);

/// The point of the plane z = 0 that the centre of a pixel shows.
inline Vec3 underPixel(int x, int y) { return Vec3((x + 0.5f) / 8 - 4, (y + 0.5f) / 8 - 4, 0); }

inline Vec3 rgb(const Vec4& color) { return Vec3(color.r(), color.g(), color.b()); }
inline Vec3 grey(float level) { return Vec3(level, level, level); }
inline Vec3 times(const Vec3& a, const Vec3& b) { return osg::componentMultiply(a, b); }
inline Vec3 mix(const Vec3& a, const Vec3& b, float t) { return a * (1 - t) + b * t; }
inline Vec3 unit(Vec3 v) { return v / v.length(); }

inline Vec4 saturate(Vec4 color)
{
    for (int i = 0; i < 4; ++i) color[i] = std::clamp(color[i], 0.0f, 1.0f);
    return color;
}

/// A quad below a transform below a root.
struct Swatch
{
    explicit Swatch(const ref_ptr<osg::Geometry>& geometry) : quad(geometry)
    {
        transform->addChild(quad.get());
        root->addChild(transform.get());
    }

    osg::StateSet& state() const { return *root->getOrCreateStateSet(); }

    void setNormal(const Vec3& normal) const
    {
        quad->setNormalArray(new osg::Vec3Array(1, &normal), osg::Array::BIND_OVERALL);
    }

    /// The same coordinate at every vertex.
    void setTexCoord(unsigned unit, const Vec4& coordinate) const
    {
        const Vec4 coordinates[] = {coordinate, coordinate, coordinate, coordinate};
        quad->setTexCoordArray(unit, new osg::Vec4Array(4, coordinates), osg::Array::BIND_PER_VERTEX);
    }

    ref_ptr<osg::Group> root = new osg::Group;
    ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform;
    ref_ptr<osg::Geometry> quad;
};

/// Fills the canvas.
inline Swatch unlitSwatch(const Vec4& color = Vec4(1, 1, 1, 1))
{
    Swatch swatch(test::makeQuad(color));
    swatch.state().setMode(GL_LIGHTING, StateAttribute::OFF);
    return swatch;
}

inline ref_ptr<osg::Image> imageOf(int width, int height, int depth, GLenum format, const std::vector<GLubyte>& bytes)
{
    ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(width, height, depth, format, GL_UNSIGNED_BYTE);
    std::memcpy(image->data(), bytes.data(), image->getTotalSizeInBytes());
    return image;
}

template<class T> ref_ptr<T> sampled(T* texture, osg::Texture::FilterMode filter)
{
    texture->setFilter(osg::Texture::MIN_FILTER, filter);
    texture->setFilter(osg::Texture::MAG_FILTER, filter);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T, osg::Texture::WRAP_R})
        texture->setWrap(axis, osg::Texture::CLAMP_TO_EDGE);
    return texture;
}

inline GLubyte level(float value) { return GLubyte(std::lround(value * 255)); }

inline ref_ptr<osg::Texture2D> solidTexture(const Vec4& color)
{
    const auto image =
        imageOf(1, 1, 1, GL_RGBA, {level(color.r()), level(color.g()), level(color.b()), level(color.a())});
    return sampled(new osg::Texture2D(image.get()), osg::Texture::NEAREST);
}

class Dice
{
public:
    explicit Dice(unsigned seed) : _engine(seed) {}

    float real(float low, float high) { return low + (high - low) * float(_engine() % 10001) / 10000; }
    Vec3 vector(float low, float high) { return Vec3{real(low, high), real(low, high), real(low, high)}; }
    template<class T> T pick(std::initializer_list<T> choices) { return choices.begin()[_engine() % choices.size()]; }

    /// In whole levels, which a texture stores exactly.
    Vec4 color(float high = 1)
    {
        const auto channel = [&] { return level(real(0, high)) / 255.0f; };
        return Vec4{channel(), channel(), channel(), channel()};
    }

private:
    std::mt19937 _engine;
};
} // namespace fixedFunctionTests
