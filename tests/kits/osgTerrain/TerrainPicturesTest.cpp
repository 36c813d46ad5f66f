#include "Ground.h"
#include "support/Canvas.h"

#include <osg/LightSource>
#include <osg/ShaderMode>
#include <osgFX/MultiTextureControl>
#include <osgShadow/ShadowedScene>
#include <osgShadow/ViewDependentShadowMap>
#include <osgUtil/Optimizer>

namespace terraintest
{
class TerrainPictures : public test::CanvasTest
{
protected:
    /// Draws the tile with each technique in turn, and has `check` look at the picture.
    void withBothTechniques(osg::ref_ptr<TerrainTile> tile, osg::Group& parent, const std::function<void()>& check)
    {
        parent.addChild(terrainOf(tile));
        for (const bool displaces : {false, true})
        {
            SCOPED_TRACE(displaces ? "displacement mapping" : "geometry");
            tile->setTerrainTechnique(displaces ? static_cast<TerrainTechnique*>(new DisplacementMappingTechnique)
                                                : new GeometryTechnique);
            canvas.draw(&parent);
            check();
        }
    }

    osg::Group& unlit()
    {
        root->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
        return *root;
    }

    osg::ref_ptr<osg::Group> root = new osg::Group;
};
TEST_ON_ALL_PROFILES(TerrainPictures);

TEST_P(TerrainPictures, ASlopeIsLitByItsNormalAndTextured)
{
    const auto tile = makeTile([](double x, double) { return 0.75 * x; });
    tile->setColorLayer(0, colors(red, green));
    osg::Light& light = *canvas.viewer().getLight();
    light.setPosition({-1, 0, 0, 0});
    light.setDiffuse(white);
    light.setAmbient({0, 0, 0, 1});
    // The normal is (-0.6, 0, 0.8), and the scene's ambient light is 0.1.
    withBothTechniques(tile, *root, [&] {
        EXPECT_PIXEL(canvas, 10, 32, osg::Vec3(0.7f, 0, 0));
        EXPECT_PIXEL(canvas, 54, 32, osg::Vec3(0, 0.7f, 0));
    });
}

TEST_P(TerrainPictures, ALayerLiesWhereItsOwnLocatorSays)
{
    const auto tile = makeTile();
    auto* choice = new SwitchLayer;
    choice->addLayer(colors(blue, blue));
    choice->addLayer(colors(red, green));
    choice->setActiveLayer(1);
    choice->setLocator(new Locator);
    choice->getLocator()->setTransformAsExtents(0, -4, 4, 4);
    tile->setColorLayer(1, choice);
    withBothTechniques(tile, unlit(), [&] {
        EXPECT_PIXEL(canvas, 35, 32, red);
        EXPECT_PIXEL(canvas, 61, 32, green);
    });
}

TEST_P(TerrainPictures, ContoursColourByHeight)
{
    const auto tile = makeTile([](double x, double) { return x / 2; });
    tile->setColorLayer(0, contours(0, red, 1, blue));
    withBothTechniques(tile, unlit(), [&] {
        EXPECT_PIXEL(canvas, 8, 32, red);
        EXPECT_PIXEL(canvas, 39, 32, osg::Vec3(17 / 32.0f, 0, 15 / 32.0f));
        EXPECT_PIXEL(canvas, 60, 32, blue);
    });
}

TEST_P(TerrainPictures, AMultiTextureControlWeighsTheLayers)
{
    const auto tile = makeTile();
    tile->setColorLayer(0, colors(red, red));
    tile->setColorLayer(1, colors(green, blue));
    auto* control = new osgFX::MultiTextureControl;
    control->setTextureWeight(0, 0.25f);
    control->setTextureWeight(1, 0.75f);
    root = control;
    withBothTechniques(tile, unlit(), [&] { EXPECT_PIXEL(canvas, 10, 32, osg::Vec3(0.25f, 0.75f, 0)); });

    control->setTextureWeight(0, 0);
    control->setTextureWeight(1, 1);
    canvas.draw(control);
    EXPECT_PIXEL(canvas, 54, 32, osg::Vec3(0, 0, 1));
}

TEST_P(TerrainPictures, AUsersModeSeesTheLiftedGround)
{
    const osg::ref_ptr snow = new osg::ShaderMode("snow");
    snow->addInput("vec4", "worldPosition");
    snow->addInput("vec4", "color");
    snow->addOutput("vec4", "color");
    snow->addCode(osg::Shader::FRAGMENT, osg::Shader::MAIN, "if (worldPosition.z > 1.0) color = vec4(1.0);");
    root->getOrCreateStateSet()->setAttribute(snow->createAttribute());
    const auto tile = makeTile([](double, double y) { return y / 2; });
    tile->setColorLayer(0, colors(green, green));
    withBothTechniques(tile, unlit(), [&] {
        EXPECT_PIXEL(canvas, 32, 46, green);
        EXPECT_PIXEL(canvas, 32, 50, white);
    });
}

TEST_P(TerrainPictures, ARidgeShadesTheGroundBehindIt)
{
    // The ridge is 3 high at x = 2, and the sun throws its top onto x = -1.
    const auto tile = makeTile([](double x, double) { return x == 2 ? 3 : 0; }, 17);
    tile->setColorLayer(0, colors(green, green));
    auto* source = new osg::LightSource;
    source->getLight()->setPosition({1, 0, 1, 0});
    source->getLight()->setAmbient({0, 0, 0, 1});
    source->getLight()->setDiffuse(white);
    auto* scene = new osgShadow::ShadowedScene(new osgShadow::ViewDependentShadowMap);
    scene->getShadowSettings()->setTextureSize({256, 256});
    scene->addChild(source);
    root = scene;
    withBothTechniques(tile, *root, [&] {
        EXPECT_LT(canvas.pixel(32, 32).g(), 30);
        EXPECT_PIXEL(canvas, 12, 32, osg::Vec3(0, 0.1f + std::sqrt(0.5f), 0));
    });
}

TEST_P(TerrainPictures, TheOptimizerLeavesBuiltTilesInPlace)
{
    const auto tile = makeTile([](double x, double) { return x / 2; }, 5, {0, 0}, 4);
    tile->setColorLayer(0, contours(0.5f, red, 1, blue));
    withBothTechniques(tile, unlit(), [&] {
        const std::vector<osg::Vec4ub> before = canvas.pixels();
        osgUtil::Optimizer().optimize(root.get(), osgUtil::Optimizer::ALL_OPTIMIZATIONS);
        canvas.draw(root.get());
        EXPECT_TRUE(canvas.pixels() == before);
        EXPECT_PIXEL(canvas, 60, 60, blue);
    });
}

TEST_P(TerrainPictures, ATranslucentLayerBlendsUnlessTheTerrainForbidsIt)
{
    const auto tile = makeTile();
    tile->setColorLayer(0, colors({1, 0, 0, 0.5f}, red));
    const auto terrain = terrainOf(tile);
    unlit().addChild(terrain);
    canvas.draw(root.get());
    EXPECT_PIXEL(canvas, 10, 32, osg::Vec3(0.5f, 0, 0.2f));
    terrain->setBlendingPolicy(TerrainTile::DO_NOT_SET_BLENDING);
    canvas.draw(root.get());
    EXPECT_PIXEL(canvas, 10, 32, osg::Vec3(1, 0, 0));
}
} // namespace terraintest
