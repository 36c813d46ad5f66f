#include "Parameters.h"

#include <osg/LightModel>
#include <osg/LightSource>
#include <osg/Material>
#include <osg/ShadeModel>

#include <algorithm>

namespace tester
{
namespace
{
struct Lamp
{
    bool on;
    osg::Vec4 color, position;
};

constexpr Tweaker::Range coordinate{-4, 4, 0.25f};

void addPlacement(Tweaker& tweaker, const std::string& name, osg::Light* light, const osg::Vec4& start)
{
    tweaker.addVector(name + " position", start, 3, coordinate, [light](const osg::Vec4& value) {
        light->setPosition({value.x(), value.y(), value.z(), light->getPosition().w()});
    });
    const Section whileLocal(tweaker.addSwitch(name + " is local", false, [light](bool value) {
        osg::Vec4 position = light->getPosition();
        position.w() = value ? 1 : 0;
        light->setPosition(position);
    }));
    tweaker.addVector(name + " attenuation", {0.5f, 0.1f, 0, 0}, 3, {0, 2, 0.1f}, [light](const osg::Vec4& value) {
        // With all three at 0, OpenGL would divide by zero.
        light->setConstantAttenuation(std::max(value.x(), 0.01f));
        light->setLinearAttenuation(value.y());
        light->setQuadraticAttenuation(value.z());
    });

    // A cone of 180 degrees is how OpenGL says that a light is not a spot.
    const Tweaker::Choices cones = {{"none", 180}, {"10 degrees", 10}, {"20 degrees", 20}, {"45 degrees", 45}};
    Parameter& cone = tweaker.addChoice(name + " cone", cones, calling(light, &osg::Light::setSpotCutoff));
    const Section whileSpot(cone, {20, 10, 45});
    tweaker.addVector(name + " cone axis", -start, 3, coordinate, [light](const osg::Vec4& value) {
        light->setDirection({value.x(), value.y(), value.z()});
    });
    tweaker.addNumber(name + " cone exponent", 8, {0, 128, 8}, calling(light, &osg::Light::setSpotExponent));
}

void addLight(Tweaker& tweaker, osg::Group& scene, int number, const Lamp& lamp)
{
    auto* source = new osg::LightSource;
    auto* light = new osg::Light(number);
    source->setLight(light);
    scene.addChild(source);

    const std::string name = "light " + std::to_string(number);
    const Section whileOn(addModeSwitch(tweaker, name, scene, GL_LIGHT0 + number, lamp.on));
    tweaker.addVector(name + " ambient", {0, 0, 0, 1}, 3, fraction, calling(light, &osg::Light::setAmbient));
    tweaker.addVector(name + " diffuse", lamp.color, 3, fraction, calling(light, &osg::Light::setDiffuse));
    tweaker.addVector(name + " specular", lamp.color, 3, fraction, calling(light, &osg::Light::setSpecular));
    addPlacement(tweaker, name, light, lamp.position);
}

void addLightModel(Tweaker& tweaker, osg::Group& scene)
{
    using osg::LightModel;
    auto* model = new LightModel;
    scene.getOrCreateStateSet()->setAttribute(model);
    tweaker.addVector("ambient light", {0.4f, 0.4f, 0.6f, 1}, 3, fraction,
                      calling(model, &LightModel::setAmbientIntensity));
    tweaker.addSwitch("local viewer", false, calling(model, &LightModel::setLocalViewer));
    tweaker.addSwitch("two-sided lighting", false, calling(model, &LightModel::setTwoSided));
    const Tweaker::Choices orders = {{"before textures", LightModel::SINGLE_COLOR},
                                     {"after textures", LightModel::SEPARATE_SPECULAR_COLOR}};
    tweaker.addChoice("highlights", orders, calling(model, &LightModel::setColorControl));
    addModeSwitch(tweaker, "normalize", scene, GL_NORMALIZE, true);
}

void addMaterial(Tweaker& tweaker, osg::Group& scene)
{
    using osg::Material;
    auto* material = new Material;
    scene.getOrCreateStateSet()->setAttribute(material);
    const Tweaker::Choices terms = {
        {"nothing", Material::OFF},       {"ambient", Material::AMBIENT},
        {"diffuse", Material::DIFFUSE},   {"ambient and diffuse", Material::AMBIENT_AND_DIFFUSE},
        {"specular", Material::SPECULAR}, {"emission", Material::EMISSION}};
    tweaker.addChoice("vertex colours give", terms, calling(material, &Material::setColorMode));

    const auto addTerm = [&](const char* name, const osg::Vec4& start, unsigned parts,
                             void (Material::*setter)(Material::Face, const osg::Vec4&)) {
        tweaker.addVector(name, start, parts, fraction,
                          [=](const osg::Vec4& value) { (material->*setter)(Material::FRONT_AND_BACK, value); });
    };
    addTerm("material ambient", {0.5f, 0.4f, 0.4f, 1}, 3, &Material::setAmbient);
    addTerm("material diffuse", {0.9f, 0.6f, 0.3f, 1}, 4, &Material::setDiffuse);
    addTerm("material specular", {0.6f, 0.6f, 0.6f, 1}, 3, &Material::setSpecular);
    addTerm("material emission", {0, 0, 0, 1}, 3, &Material::setEmission);
    tweaker.addNumber("material shininess", 32, {0, 128, 8},
                      [material](float value) { material->setShininess(Material::FRONT_AND_BACK, value); });
}
} // namespace

void addLighting(Tweaker& tweaker, osg::Group& scene)
{
    auto* shading = new osg::ShadeModel;
    scene.getOrCreateStateSet()->setAttribute(shading);
    tweaker.addChoice("shading", {{"smooth", osg::ShadeModel::SMOOTH}, {"flat", osg::ShadeModel::FLAT}},
                      calling(shading, &osg::ShadeModel::setMode));

    const Section whileLit(addModeSwitch(tweaker, "lighting", scene, GL_LIGHTING, true));
    addLight(tweaker, scene, 0, {true, {1, 1, 0.9f, 1}, {-1.5f, -2, 2, 0}});
    addLight(tweaker, scene, 1, {false, {0.2f, 0.5f, 1, 1}, {2, -1.5f, -0.5f, 0}});
    addLightModel(tweaker, scene);
    addMaterial(tweaker, scene);
}

} // namespace tester
