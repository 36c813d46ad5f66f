#include "Specimens.h"

#include "Surfaces.h"

#include <osg/MatrixTransform>

#include <cmath>

namespace tester
{
namespace
{
osg::ref_ptr<osg::Node> makeSpecimen(const demo::Surface& surface, int columns, int rows, const osg::Vec2& repeats)
{
    const osg::ref_ptr<osg::Geometry> mesh = demo::makeMesh(surface, columns, rows);
    auto& coordinates = static_cast<osg::Vec2Array&>(*mesh->getTexCoordArray(0));
    const osg::ref_ptr<osg::Vec4Array> colors = new osg::Vec4Array;
    for (osg::Vec2& st : coordinates)
    {
        const float across = 0.3f * std::cos(2 * osg::PIf * st.x()), along = 0.3f * std::cos(2 * osg::PIf * st.y());
        colors->push_back({0.65f + across, 0.65f + along, 0.65f - across, 0.7f + along});
        st = osg::componentMultiply(st, repeats);
    }
    mesh->setColorArray(colors, osg::Array::BIND_PER_VERTEX);
    mesh->setTexCoordArray(1, &coordinates);
    return fitToUnitSphere(mesh);
}

osg::Vec4 patternAt(unsigned unit, float s, float t)
{
    const float waveS = std::sin(2 * osg::PIf * s), waveT = std::sin(2 * osg::PIf * t);
    const float checks = osg::clampBetween(0.5f + 4 * waveS * waveT, 0.0f, 1.0f);
    const float dot = osg::clampBetween(5.5f - 16 * std::hypot(s - 0.5f, t - 0.5f), 0.0f, 1.0f);
    if (unit == 0) return {0.55f + 0.45f * checks, 0.5f + 0.4f * checks, 0.95f - 0.35f * checks, 0.6f + 0.4f * waveS};
    return {0.95f - 0.7f * dot, 0.75f + 0.2f * waveT, 0.5f + 0.4f * dot, 0.25f + 0.7f * dot};
}
} // namespace

osg::ref_ptr<osg::Node> makeKnot() { return makeSpecimen(demo::torusKnot(1, 0.26), 144, 20, {20, 2}); }

osg::ref_ptr<osg::Node> makeBall() { return makeSpecimen(demo::sphere(1), 40, 20, {8, 4}); }

osg::ref_ptr<osg::Node> makeRibbon()
{
    const auto helicoid = [](double u, double v) {
        return osg::Vec3d(3 * u - 1.5, (2 * v - 1) * std::cos(7 * u), (2 * v - 1) * std::sin(7 * u));
    };
    return makeSpecimen(helicoid, 48, 12, {6, 3});
}

osg::ref_ptr<osg::Node> fitToUnitSphere(osg::Node* model)
{
    const osg::BoundingSphere bound = model->getBound();
    const float scale = bound.radius() > 0 ? 1 / bound.radius() : 1;
    osg::ref_ptr<osg::MatrixTransform> fitted =
        new osg::MatrixTransform(osg::Matrix::translate(-bound.center()) * osg::Matrix::scale(scale, scale, scale));
    fitted->addChild(model);
    return fitted;
}

osg::ref_ptr<osg::Texture2D> makePattern(unsigned unit, GLenum format)
{
    constexpr int size = 64;
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(size, size, 1, format, GL_UNSIGNED_BYTE);
    for (int t = 0; t < size; ++t)
        for (int s = 0; s < size; ++s) image->setColor(patternAt(unit, (s + 0.5f) / size, (t + 0.5f) / size), s, t);

    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
    texture->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    texture->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    return texture;
}

} // namespace tester
