#pragma once

// What reading and writing must agree on.

#include <osg/Matrix>
#include <osg/Vec3>
#include <osg/Vec4>

#include <algorithm>
#include <cmath>

namespace osgPlugins::models
{
inline const osg::Vec4 white(1, 1, 1, 1);
inline const osg::Vec4 black(0, 0, 0, 1);

/// Spelled out, since a rotation by an angle would leave traces of the other axes in every coordinate.
inline const osg::Matrix yUpToZUp(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1);
inline const osg::Matrix zUpToYUp(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1);

/// An MTL file's `Ns` runs to 1000, and OpenGL's shininess to 128.
constexpr float shininessPerNs = 128.0f / 1000.0f;

/// glTF's colours are linear, while OpenGL's lighting works on sRGB values, like those of the textures.
inline osg::Vec4 toSrgb(osg::Vec4 color)
{
    for (int i = 0; i < 3; ++i)
        if (color[i] < 1)
            color[i] = color[i] <= 0.0031308f ? 12.92f * color[i] : 1.055f * std::pow(color[i], 1 / 2.4f) - 0.055f;
    return color;
}

inline osg::Vec4 toLinear(osg::Vec4 color)
{
    for (int i = 0; i < 3; ++i)
        if (color[i] < 1)
            color[i] = color[i] <= 0.04045f ? color[i] / 12.92f : std::pow((color[i] + 0.055f) / 1.055f, 2.4f);
    return color;
}

/// The Blinn-Phong exponent whose highlight is as wide (Walter et al. 2007, with alpha = roughness squared).
inline float shininessOf(float roughness)
{
    return std::clamp(2 / std::pow(std::max(roughness, 0.1f), 4.0f) - 2, 1.0f, 128.0f);
}

inline float roughnessOf(float shininess) { return std::pow(2 / (std::max(shininess, 0.0f) + 2), 0.25f); }

inline bool isFinite(const osg::Vec3& v)
{
    return std::isfinite(v.x()) && std::isfinite(v.y()) && std::isfinite(v.z());
}

inline bool mirrors(const osg::Matrix& m)
{
    const auto row = [&](int i) { return osg::Vec3d(m(i, 0), m(i, 1), m(i, 2)); };
    return (row(0) ^ row(1)) * row(2) < 0;
}

/// `inverse` is the inverse of the matrix that moves the positions.
inline osg::Vec3 movedNormal(const osg::Vec3& normal, const osg::Matrix& inverse)
{
    osg::Vec3d moved = osg::Matrix::transform3x3(inverse, osg::Vec3d(normal));
    moved.normalize();
    return moved;
}

/// Its length is twice the triangle's area.
inline osg::Vec3d faceNormal(const osg::Vec3d& a, const osg::Vec3d& b, const osg::Vec3d& c)
{
    return (b - a) ^ (c - a);
}
} // namespace osgPlugins::models
