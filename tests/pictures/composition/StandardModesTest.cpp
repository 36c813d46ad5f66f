#include "Modes.h"

#include <osg/LightSource>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/StandardModes>
#include <osg/Texture2D>
#include <osgUtil/DeferredRenderer>

#include <sstream>

namespace composition_test
{
class StandardModesTest : public ComposedQuad
{
protected:
    void use(osg::ShaderAttribute* attribute) { root->getStateSet()->setAttribute(attribute); }
    void light() { root->getStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::ON); }

    /// Light 0, one unit above the quad's centre.
    static osg::LightSource* makeLamp()
    {
        auto* lamp = new osg::LightSource;
        lamp->getLight()->setPosition(osg::Vec4(0, 0, 1, 1));
        lamp->getLight()->setAmbient(osg::Vec4());
        return lamp;
    }
};
TEST_ON_ALL_PROFILES(StandardModesTest);

TEST_P(StandardModesTest, EachViewShowsItsValueAndReplacesTheLast)
{
    light();
    use(osg::modes::depthView(8, 16));
    EXPECT_TRUE(shows({0.75f, 0.75f, 0.75f}));
    use(osg::modes::normalView());
    EXPECT_TRUE(shows({0.5f, 0.5f, 1}));
    use(osg::modes::lightView());
    EXPECT_TRUE(shows({0.9f, 0.9f, 0.9f}));
    use(osg::modes::texCoordView());
    EXPECT_TRUE(shows({16.5f / 64, 48.5f / 64, 0}, 16, 48));
}

TEST_P(StandardModesTest, ADepthViewDropsTexturesAndLights)
{
    std::ostringstream dump;
    dynamic_cast<osg::ShaderGenerator&>(composer()).setDumpStream(&dump);
    auto* image = new osg::Image;
    image->allocateImage(1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    image->setColor(osg::Vec4(1, 0, 0, 1), 0);
    quad->getOrCreateStateSet()->setTextureAttributeAndModes(0, new osg::Texture2D(image));
    light();
    use(osg::modes::depthView(0, 20));
    EXPECT_TRUE(shows({0.5f, 0.5f, 0.5f}));
    EXPECT_EQ(dump.str().find("sampler"), std::string::npos);
    EXPECT_EQ(dump.str().find("osg_ff_Light"), std::string::npos);
}

TEST_P(StandardModesTest, InfraredShowsTheTemperatureOfASubgraph)
{
    root->replaceChild(quad, test::makeQuad(osg::Vec4(0, 0, 0, 1)));
    use(osg::modes::infrared(0));
    EXPECT_TRUE(shows({0, 0, 0.15f}));
    root->getChild(0)->getOrCreateStateSet()->addUniform(new osg::Uniform("osg_Temperature", 1.2f));
    EXPECT_TRUE(shows({1, 1, 0.8f}));
}

TEST_P(StandardModesTest, NightVisionAmplifiesIntoGreen)
{
    use(osg::modes::nightVision(2));
    canvas.draw(root.get());
    osg::Vec3 sum;
    for (const osg::Vec4ub& pixel : canvas.pixels()) sum += osg::Vec3(pixel.r(), pixel.g(), pixel.b());
    const osg::Vec3 mean = sum / (255.0f * canvas.pixels().size());
    const float glow = 1 - std::exp(-2 * (plain * osg::Vec3(0.299f, 0.587f, 0.114f)));
    EXPECT_NEAR(mean.y(), glow, 0.01);
    EXPECT_NEAR(mean.x(), 0.25 * glow, 0.01);
}

TEST_P(StandardModesTest, WindMovesWhatIsHighAndNotWhatIsOnTheGround)
{
    root->removeChild(quad);
    root->addChild(test::makeQuad(osg::Vec4(1, 0, 0, 1), 0.25f, osg::Vec3(-3, -2, 0)));
    root->addChild(test::makeQuad(osg::Vec4(0, 1, 0, 1), 0.25f, osg::Vec3(-3, 2, 2)));
    use(osg::modes::wind(osg::Vec3(1, 0, 0)));
    EXPECT_TRUE(shows({1, 0, 0}, 8, 16));
    // Gusts are between 0.2 and 1, so a height of 2 moves by 0.8 to 4 units.
    int first = 0;
    while (first < 64 && canvas.pixel(first, 48).g() < 200) ++first;
    EXPECT_GE(first, 6 + 6);
    EXPECT_LE(first, 6 + 32);
}

TEST_P(StandardModesTest, PerPixelLightingFindsTheLampBetweenTheVertices)
{
    light();
    root->addChild(makeLamp());
    EXPECT_TRUE(shows(plain * (0.1f + 0.8f / std::sqrt(33.0f))));
    use(osg::modes::perPixelLighting());
    EXPECT_TRUE(shows(plain * 0.9f));
}

TEST_P(StandardModesTest, HemisphereLightingAddsTheSkyToWhatFacesUp)
{
    light();
    use(osg::modes::hemisphereLighting(osg::Vec3(1, 0.5f, 0), osg::Vec3(0, 0, 1)));
    EXPECT_TRUE(shows({0.2f * 1.9f, 0.4f * 1.4f, 0.6f * 0.9f}));
}

TEST_P(StandardModesTest, RenderTargetsGetOneValueEach)
{
    auto* camera = new osg::Camera;
    camera->setRenderOrder(osg::Camera::PRE_RENDER);
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera->setViewport(0, 0, 4, 4);
    const osg::ref_ptr<osg::Image> images[] = {new osg::Image, new osg::Image};
    for (const int i : {0, 1})
    {
        images[i]->allocateImage(4, 4, 1, GL_RGBA, GL_UNSIGNED_BYTE);
        camera->attach(osg::Camera::BufferComponent(osg::Camera::COLOR_BUFFER0 + i), images[i].get());
    }
    camera->addChild(quad);
    root->replaceChild(quad, camera);
    use(osg::modes::renderTargets({{"vec4", "color", ""}, {"vec3", "eyeNormal", ""}}));
    canvas.draw(root.get());
    EXPECT_LT((images[0]->getColor(1, 1) - osg::Vec4(plain, 1)).length(), 0.01);
    EXPECT_LT((images[1]->getColor(1, 1) - osg::Vec4(0, 0, 1, 1)).length(), 0.01);
}

TEST_P(StandardModesTest, DeferredShadingMatchesPerPixelLightingAndWritesDepth)
{
    light();
    auto* material = new osg::Material;
    material->setColorMode(osg::Material::AMBIENT_AND_DIFFUSE);
    material->setSpecular(osg::Material::FRONT_AND_BACK, osg::Vec4(0.4f, 0.4f, 0.2f, 1));
    material->setShininess(osg::Material::FRONT_AND_BACK, 20);
    auto* scene = new osg::Group;
    scene->getOrCreateStateSet()->setAttribute(material);
    scene->addChild(makeLamp());
    scene->addChild(test::makeQuad(osg::Vec4(plain, 1), 3));
    scene->addChild(test::makeQuad(osg::Vec4(1, 0, 0, 1), 0.5f, osg::Vec3(2, 2, 0.5f)));
    scene->getChild(2)->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    root->replaceChild(quad, scene);
    root->addChild(test::makeQuad(osg::Vec4(0, 1, 0, 1), 1, osg::Vec3(-3, -3, -1)));
    use(osg::modes::perPixelLighting());
    canvas.draw(root.get());
    const std::vector<osg::Vec4ub> forward = canvas.pixels();

    auto* deferred = new osgUtil::DeferredRenderer;
    deferred->addChild(scene);
    root->replaceChild(scene, deferred);
    canvas.draw(root.get());
    for (int i = 0; i < 64; i += 3)
    {
        const osg::Vec4ub color = forward[i * 64 + i];
        EXPECT_PIXEL(canvas, i, i, osg::Vec3(color.r(), color.g(), color.b()) / 255);
    }
}
} // namespace composition_test
