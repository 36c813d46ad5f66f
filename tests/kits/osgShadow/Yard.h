#pragma once

#include "support/Canvas.h"

#include <osg/LightSource>
#include <osg/ShapeDrawable>
#include <osgShadow/LightSpacePerspectiveShadowMap>
#include <osgShadow/ParallelSplitShadowMap>
#include <osgShadow/ShadowTexture>
#include <osgShadow/ShadowedScene>
#include <osgShadow/SoftShadowMap>
#include <osgShadow/ViewDependentShadowMap>

#include <functional>

namespace shadowtest
{
using namespace osgShadow;

enum Mask : unsigned
{
    Receives = 0x100,
    Casts = 0x200
};

/// A white ground at z = 0, under a sun that throws (x, y, z) onto (x - z, y, 0). Colours are the material's.
struct Yard
{
    Yard()
    {
        scene->setReceivesShadowTraversalMask(Receives);
        scene->setCastsShadowTraversalMask(Casts);
        scene->getShadowSettings()->setTextureSize({128, 128});
        sun->setPosition({1, 0, 1, 0});
        sun->setAmbient({0.2f, 0.2f, 0.2f, 1});
        sun->setDiffuse({0.8f, 0.8f, 0.8f, 1});
        sun->setSpecular({0, 0, 0, 1});
        auto* source = new osg::LightSource;
        source->setLight(sun.get());
        scene->addChild(source);
        ground->setNodeMask(Receives);
        scene->addChild(ground);
    }

    osg::Node& add(osg::ref_ptr<osg::Node> node, unsigned mask = Casts) const
    {
        node->setNodeMask(mask);
        scene->addChild(node);
        return *node;
    }

    /// By default its shadow covers x from -3 to -1 and y from -0.5 to 0.5.
    osg::Node& addBox(const osg::Vec3& center = {0, 0, 2}, unsigned mask = Casts) const
    {
        return add(new osg::ShapeDrawable(new osg::Box(center, 1)), mask);
    }

    osg::ref_ptr<ShadowedScene> scene = new ShadowedScene;
    osg::ref_ptr<osg::Light> sun = new osg::Light;
    osg::ref_ptr<osg::Geometry> ground = test::makeQuad(osg::Vec4(1, 1, 1, 1));
};

/// The terms of the ground's colour. A viewer's own ambient light is 0.1.
constexpr float sceneAmbient = 0.1f, sunAmbient = 0.2f, sunDiffuse = 0.8f * 0.70711f;
constexpr float fullLight = sceneAmbient + sunAmbient + sunDiffuse;

/// A technique with a small map, and the greys that it gives the ground.
struct Kind
{
    const char* name;
    std::function<void(ShadowedScene&)> install;
    float lit, shadowed;
};

template<class Technique> Technique* install(ShadowedScene& scene)
{
    auto* technique = new Technique;
    if constexpr (requires { technique->setTextureSize({}); }) technique->setTextureSize({128, 128});
    if constexpr (requires { technique->setTextureResolution(1); }) technique->setTextureResolution(128);
    scene.setShadowTechnique(technique);
    return technique;
}

inline void installCascades(ShadowedScene& scene)
{
    install<ViewDependentShadowMap>(scene);
    scene.getShadowSettings()->setNumShadowMapsPerLight(3);
    scene.getShadowSettings()->setMultipleShadowMapHint(ShadowSettings::CASCADED);
    scene.getShadowSettings()->setShaderHint(ShadowSettings::PROVIDE_FRAGMENT_SHADER);
}

inline std::vector<Kind> allKinds()
{
    constexpr float biased = sceneAmbient + sunDiffuse;
    return {{"ShadowMap", install<ShadowMap>, biased, biased / 2},
            {"SoftShadowMap", install<SoftShadowMap>, biased, biased / 2},
            {"ShadowTexture", install<ShadowTexture>, fullLight, 0},
            {"ViewDependentShadowMap", install<ViewDependentShadowMap>, fullLight, 0},
            {"cascades", installCascades, fullLight, sceneAmbient},
            {"StandardShadowMap", install<StandardShadowMap>, fullLight, sceneAmbient},
            {"MinimalShadowMap", install<MinimalShadowMap>, fullLight, sceneAmbient},
            {"MinimalCullBoundsShadowMap", install<MinimalCullBoundsShadowMap>, fullLight, sceneAmbient},
            {"MinimalDrawBoundsShadowMap", install<MinimalDrawBoundsShadowMap>, fullLight, sceneAmbient},
            {"LightSpacePerspectiveShadowMapVB", install<LightSpacePerspectiveShadowMapVB>, fullLight, sceneAmbient},
            {"LightSpacePerspectiveShadowMapCB", install<LightSpacePerspectiveShadowMapCB>, fullLight, sceneAmbient},
            {"LightSpacePerspectiveShadowMapDB", install<LightSpacePerspectiveShadowMapDB>, fullLight, sceneAmbient},
            {"ParallelSplitShadowMap", install<ParallelSplitShadowMap>, 1.1f * fullLight, 0.77f * fullLight}};
}

inline osg::Vec3d pixelOf(test::Canvas& canvas, const osg::Vec3d& point)
{
    const osg::Camera& camera = canvas.camera();
    return point * camera.getViewMatrix() * camera.getProjectionMatrix() * camera.getViewport()->computeWindowMatrix();
}

inline float greyAt(test::Canvas& canvas, const osg::Vec3d& point)
{
    const osg::Vec3d pixel = pixelOf(canvas, point);
    return canvas.pixel(int(pixel.x()), int(pixel.y())).r() / 255.0f;
}

/// Whether the pixel that shows a point has that colour.
inline testing::AssertionResult shows(test::Canvas& canvas, const osg::Vec3d& point, const osg::Vec3& color)
{
    const osg::Vec3d pixel = pixelOf(canvas, point);
    return test::pixelIs(canvas, int(pixel.x()), int(pixel.y()), color, 3);
}

inline testing::AssertionResult shows(test::Canvas& canvas, const osg::Vec3d& point, float grey)
{
    return shows(canvas, point, osg::Vec3(grey, grey, grey));
}

/// Looks over the yard from its south, with near and far computed.
inline void lookAslant(test::Canvas& canvas, const osg::Matrixd& yardToWorld = {})
{
    canvas.camera().setProjectionMatrixAsPerspective(60, 1, 1, 100);
    canvas.camera().setComputeNearFarMode(osg::Camera::COMPUTE_NEAR_FAR_USING_BOUNDING_VOLUMES);
    canvas.camera().setViewMatrix(osg::Matrixd::inverse(yardToWorld) *
                                  osg::Matrixd::lookAt(osg::Vec3d(-1, -5, 5), {-1, 0, 0}, {0, 0, 1}));
}

/// Runs a check on a fresh yard with each technique.
inline void forEachKind(const std::function<void(Yard&, const Kind&)>& check)
{
    for (const Kind& kind : allKinds())
    {
        SCOPED_TRACE(kind.name);
        Yard yard;
        kind.install(*yard.scene);
        check(yard, kind);
    }
}
} // namespace shadowtest
