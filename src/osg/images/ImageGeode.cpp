#include <osg/Image>

#include <osg/Geode>
#include <osg/Geometry>
#include <osg/StateSet>
#include <osg/Texture2D>

namespace osg
{
Geode* createGeodeForImage(Image* image)
{
    return image ? createGeodeForImage(image, image->s(), image->t()) : nullptr;
}

Geode* createGeodeForImage(Image* image, float s, float t)
{
    if (!image || !(s > 0 && t > 0)) return nullptr;

    auto* texture = new Texture2D(image);
    texture->setFilter(Texture::MIN_FILTER, Texture::LINEAR);
    texture->setResizeNonPowerOfTwoHint(false);

    const float halfWidth = s / t, bottom = image->getOrigin() == Image::TOP_LEFT ? 1.0f : 0.0f;
    Geometry* quad = createTexturedQuadGeometry(Vec3(-halfWidth, 0, -1), Vec3(2 * halfWidth, 0, 0), Vec3(0, 0, 2), 0,
                                                bottom, 1, 1 - bottom);
    StateSet* state = quad->getOrCreateStateSet();
    state->setTextureAttributeAndModes(0, texture);
    state->setMode(GL_LIGHTING, StateAttribute::OFF);
    state->setMode(GL_CULL_FACE, StateAttribute::OFF);

    auto* geode = new Geode;
    geode->addDrawable(quad);
    return geode;
}
} // namespace osg
