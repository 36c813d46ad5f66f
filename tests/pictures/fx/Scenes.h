#pragma once

#include "support/Canvas.h"
#include "support/CapturedMessages.h"

#include <osg/Fog>
#include <osg/LightSource>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/Program>
#include <osg/Texture2D>
#include <osgFX/AnisotropicLighting>
#include <osgFX/BumpMapping>
#include <osgFX/Cartoon>
#include <osgFX/MultiTextureControl>
#include <osgFX/Outline>
#include <osgFX/Scribe>
#include <osgFX/SpecularHighlights>

#include <algorithm>

namespace fx_test
{
using osg::StateAttribute;
using osg::Vec3;
using osg::Vec4;

inline const Vec3 red(1, 0, 0), green(0, 1, 0), blue(0, 0, 1), yellow(1, 1, 0), white(1, 1, 1);
/// Red under the head light.
inline const Vec3 litRed(0.9f, 0, 0);

inline float saturate(float value) { return std::clamp(value, 0.0f, 1.0f); }

template<class Vector> Vector unit(Vector vector)
{
    vector.normalize();
    return vector;
}

/// The front and the back of a red cube from -2 to 2, whose right edge lies between the pixel columns 47 and 48.
inline osg::ref_ptr<osg::Geometry> makeSlab()
{
    const Vec3 corners[] = {{-2, -2, 1}, {2, -2, 1}, {2, 2, 1},   {-2, 2, 1},
                            {-2, 2, -1}, {2, 2, -1}, {2, -2, -1}, {-2, -2, -1}};
    osg::ref_ptr<osg::Geometry> slab = new osg::Geometry;
    slab->setVertexArray(new osg::Vec3Array(8, corners));
    slab->setNormalArray(new osg::Vec3Array(1, &osg::Z_AXIS), osg::Array::BIND_OVERALL);
    const Vec4 color(red, 1);
    slab->setColorArray(new osg::Vec4Array(1, &color), osg::Array::BIND_OVERALL);
    slab->addPrimitiveSet(new osg::DrawArrays(GL_QUADS, 0, 8));
    return slab;
}

inline void setNormal(osg::Geometry& geometry, const Vec3& normal)
{
    geometry.setNormalArray(new osg::Vec3Array(1, &normal), osg::Array::BIND_OVERALL);
}

inline osg::ref_ptr<osg::Texture2D> solidTexture(const Vec3& color)
{
    auto* image = new osg::Image;
    image->allocateImage(1, 1, 1, GL_RGB, GL_UNSIGNED_BYTE);
    image->setColor(Vec4(color, 1), 0);
    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T}) texture->setWrap(axis, osg::Texture::REPEAT);
    return texture;
}

template<class Parent> osg::ref_ptr<Parent> over(const osg::ref_ptr<osg::Node>& child)
{
    osg::ref_ptr<Parent> parent = new Parent;
    parent->addChild(child);
    return parent;
}

inline osg::ref_ptr<osg::Node> moved(const osg::ref_ptr<osg::Node>& child, const osg::Matrix& matrix)
{
    const auto transform = over<osg::MatrixTransform>(child);
    transform->setMatrix(matrix);
    return transform;
}

inline osg::ref_ptr<osgFX::Outline> yellowOutline(const osg::ref_ptr<osg::Node>& child)
{
    auto outline = over<osgFX::Outline>(child);
    outline->setWidth(6);
    outline->setColor(Vec4(yellow, 1));
    return outline;
}

inline osg::ref_ptr<osgFX::Scribe> yellowScribe(const osg::ref_ptr<osg::Node>& child)
{
    auto scribe = over<osgFX::Scribe>(child);
    scribe->setWireframeLineWidth(4);
    scribe->setWireframeColor(Vec4(yellow, 1));
    return scribe;
}

inline osg::ref_ptr<osgFX::Cartoon> yellowCartoon(const osg::ref_ptr<osg::Node>& child)
{
    auto cartoon = over<osgFX::Cartoon>(child);
    cartoon->setOutlineLineWidth(4);
    cartoon->setOutlineColor(Vec4(yellow, 1));
    return cartoon;
}

/// Draws effects under a root that holds light 1, which is off unless a test names it to an effect.
class EffectPicture : public test::CanvasTest
{
protected:
    EffectPicture()
    {
        light().setLightNum(1);
        light().setAmbient(Vec4(0, 0, 0, 1));
        light().setDiffuse(Vec4(1, 1, 1, 1));
    }

    ~EffectPicture() override { EXPECT_EQ(messages.text(), ""); }

    osg::Light& light() { return *root->getLight(); }
    osg::StateSet& sceneState() { return *root->getOrCreateStateSet(); }

    void show(const osg::ref_ptr<osg::Node>& node)
    {
        root->removeChildren(0, root->getNumChildren());
        root->addChild(node);
        canvas.draw(root.get());
    }

    testing::AssertionResult centerIs(const Vec3& color, int tolerance = 2) const
    {
        return test::pixelIs(canvas, 32, 32, color, tolerance);
    }
    /// The first pixel to the right of the slab.
    testing::AssertionResult rimIs(const Vec3& color) const { return test::pixelIs(canvas, 48, 32, color); }

    osg::ref_ptr<osg::LightSource> root = new osg::LightSource;
    osg::ref_ptr<osg::Geometry> slab = makeSlab();
    test::CapturedMessages messages{osg::WARN};
};
} // namespace fx_test
