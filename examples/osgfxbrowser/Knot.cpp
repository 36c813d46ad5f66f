#include "Knot.h"

#include <osg/Geometry>

#include <cmath>
#include <functional>

namespace browser
{
namespace
{
constexpr float turn = 2 * osg::PIf;

osg::Vec3 unit(osg::Vec3 vector)
{
    vector.normalize();
    return vector;
}

/// The knot winds twice round the y axis, and three times round a ring.
osg::Vec3 spine(float along)
{
    const float angle = along * turn, radius = 0.55f + 0.25f * std::cos(3 * angle);
    return {radius * std::sin(2 * angle), 0.28f * std::sin(3 * angle), radius * std::cos(2 * angle)};
}

osg::ref_ptr<osg::Texture2D> paint(const std::function<osg::Vec3(float, float)>& colorAt)
{
    constexpr int size = 64;
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(size, size, 1, GL_RGB, GL_UNSIGNED_BYTE);
    for (int row = 0; row < size; ++row)
        for (int column = 0; column < size; ++column)
            image->setColor(osg::Vec4(colorAt((float(column) + 0.5f) / size, (float(row) + 0.5f) / size), 1), column,
                            row);
    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
    texture->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    texture->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    texture->setMaxAnisotropy(8);
    return texture;
}

float scaleHeight(float s, float t) { return std::sqrt(0.5f * std::abs(std::cos(s * turn) + std::cos(t * turn))); }
} // namespace

osg::ref_ptr<osg::Geode> makeKnot(int stepsAlong, int stepsAround)
{
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array, normals = new osg::Vec3Array;
    const osg::ref_ptr<osg::Vec2Array> coordinates = new osg::Vec2Array;
    const osg::ref_ptr<osg::DrawElementsUInt> quads = new osg::DrawElementsUInt(GL_QUADS);
    for (int i = 0; i <= stepsAlong; ++i)
        for (int j = 0; j <= stepsAround; ++j)
        {
            const float along = float(i) / float(stepsAlong), around = float(j) / float(stepsAround);
            const osg::Vec3 forward = unit(spine(along + 0.001f) - spine(along - 0.001f));
            const osg::Vec3 side = unit(forward ^ osg::Y_AXIS), up = side ^ forward;
            normals->push_back(side * std::cos(around * turn) + up * std::sin(around * turn));
            vertices->push_back(spine(along) + normals->back() * 0.18f);
            coordinates->push_back({along * 32, around * 4});
            const unsigned here = vertices->size() - 1, behind = here - stepsAround - 1;
            if (i > 0 && j > 0) quads->asVector().insert(quads->end(), {behind - 1, here - 1, here, behind});
        }

    const osg::ref_ptr<osg::Geometry> tube = new osg::Geometry;
    tube->setVertexArray(vertices);
    tube->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    for (const unsigned textureUnit : {0, 1}) tube->setTexCoordArray(textureUnit, coordinates);
    tube->addPrimitiveSet(quads);
    osg::ref_ptr<osg::Geode> knot = new osg::Geode;
    knot->addDrawable(tube);
    return knot;
}

osg::ref_ptr<osg::Texture2D> makeScaleNormals()
{
    return paint([](float s, float t) {
        constexpr float step = 0.03f, steepness = 2.2f;
        const osg::Vec3 normal(steepness * (scaleHeight(s - step, t) - scaleHeight(s + step, t)),
                               steepness * (scaleHeight(s, t - step) - scaleHeight(s, t + step)), 1);
        return unit(normal) * 0.5f + osg::Vec3(0.5f, 0.5f, 0.5f);
    });
}

osg::ref_ptr<osg::Texture2D> makeScaleColors(const osg::Vec3& groove, const osg::Vec3& crown)
{
    return paint([&](float s, float t) { return groove + (crown - groove) * scaleHeight(s, t); });
}

osg::ref_ptr<osg::Texture2D> makeStripes(const osg::Vec3& first, const osg::Vec3& second)
{
    return paint([&](float s, float t) { return std::sin((s + t) * turn) > 0 ? first : second; });
}
} // namespace browser
