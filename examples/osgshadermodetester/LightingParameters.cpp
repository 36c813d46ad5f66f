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

void addPlacement(Tweaker& tweaker, const std::string& name, osg::Light* light, Parameter& on, const osg::Vec4& start)
{
    Parameter& local = tweaker.addSwitch(name + " is local", false, [light](bool value) {
        osg::Vec4 position = light->getPosition();
        position.w() = value ? 1 : 0;
        light->setPosition(position);
    });
    local.dependOn(on);
    tweaker
        .addVector(name + " position", start, 3, coordinate,
                   [light](const osg::Vec4& value) {
                       light->setPosition({value.x(), value.y(), value.z(), light->getPosition().w()});
                   })
        .dependOn(on);
    tweaker
        .addVector(name + " attenuation", {0.5f, 0.1f, 0, 0}, 3, {0, 2, 0.1f},
                   [light](const osg::Vec4& value) {
                       // With all three at 0, OpenGL would divide by zero.
                       light->setConstantAttenuation(std::max(value.x(), 0.01f));
                       light->setLinearAttenuation(value.y());
                       light->setQuadraticAttenuation(value.z());
                   })
        .dependOn(local);

    // A cone of 180 degrees is how OpenGL says that a light is not a spot.
    Parameter& cone =
        tweaker
            .addChoice(name + " cone", {{"none", 180}, {"10 degrees", 10}, {"20 degrees", 20}, {"45 degrees", 45}},
                       calling(light, &osg::Light::setSpotCutoff))
            .dependOn(local);
    tweaker
        .addVector(name + " cone axis", -start, 3, coordinate,
                   [light](const osg::Vec4& value) {
                       light->setDirection({value.x(), value.y(), value.z()});
                   })
        .dependOn(cone, {20, 10, 45});
    tweaker.addNumber(name + " cone exponent", 8, {0, 128, 8}, calling(light, &osg::Light::setSpotExponent))
        .dependOn(cone, {20, 10, 45});
}

void addLight(Tweaker& tweaker, osg::Group& scene, Parameter& lighting, int number, const Lamp& lamp)
{
    auto* source = new osg::LightSource;
    auto* light = new osg::Light(number);
    source->setLight(light);
    scene.addChild(source);

    const std::string name = "light " + std::to_string(number);
    Parameter& on = addModeSwitch(tweaker, name, scene, GL_LIGHT0 + number, lamp.on).dependOn(lighting);
    tweaker.addVector(name + " ambient", {0, 0, 0, 1}, 3, fraction, calling(light, &osg::Light::setAmbient))
        .dependOn(on);
    tweaker.addVector(name + " diffuse", lamp.color, 3, fraction, calling(light, &osg::Light::setDiffuse)).dependOn(on);
    tweaker.addVector(name + " specular", lamp.color, 3, fraction, calling(light, &osg::Light::setSpecular))
        .dependOn(on);
    addPlacement(tweaker, name, light, on, lamp.position);
}

void addLightModel(Tweaker& tweaker, osg::Group& scene, Parameter& lighting)
{
    using osg::LightModel;
    auto* model = new LightModel;
    scene.getOrCreateStateSet()->setAttribute(model);
    tweaker
        .addVector("ambient light", {0.4f, 0.4f, 0.6f, 1}, 3, fraction,
                   calling(model, &LightModel::setAmbientIntensity))
        .dependOn(lighting);
    tweaker.addSwitch("local viewer", false, calling(model, &LightModel::setLocalViewer)).dependOn(lighting);
    tweaker.addSwitch("two-sided lighting", false, calling(model, &LightModel::setTwoSided)).dependOn(lighting);
    tweaker
        .addChoice(
            "highlights",
            {{"before textures", LightModel::SINGLE_COLOR}, {"after textures", LightModel::SEPARATE_SPECULAR_COLOR}},
            calling(model, &LightModel::setColorControl))
        .dependOn(lighting);
    addModeSwitch(tweaker, "normalize", scene, GL_NORMALIZE, true).dependOn(lighting);
}

void addMaterial(Tweaker& tweaker, osg::Group& scene, Parameter& lighting)
{
    using osg::Material;
    auto* material = new Material;
    scene.getOrCreateStateSet()->setAttribute(material);
    tweaker
        .addChoice("vertex colours give",
                   {{"nothing", Material::OFF},
                    {"ambient", Material::AMBIENT},
                    {"diffuse", Material::DIFFUSE},
                    {"ambient and diffuse", Material::AMBIENT_AND_DIFFUSE},
                    {"specular", Material::SPECULAR},
                    {"emission", Material::EMISSION}},
                   calling(material, &Material::setColorMode))
        .dependOn(lighting);

    const auto addTerm = [&](const char* name, const osg::Vec4& start, unsigned parts,
                             void (Material::*setter)(Material::Face, const osg::Vec4&)) {
        tweaker
            .addVector(name, start, parts, fraction,
                       [=](const osg::Vec4& value) { (material->*setter)(Material::FRONT_AND_BACK, value); })
            .dependOn(lighting);
    };
    addTerm("material ambient", {0.5f, 0.4f, 0.4f, 1}, 3, &Material::setAmbient);
    addTerm("material diffuse", {0.9f, 0.6f, 0.3f, 1}, 4, &Material::setDiffuse);
    addTerm("material specular", {0.6f, 0.6f, 0.6f, 1}, 3, &Material::setSpecular);
    addTerm("material emission", {0, 0, 0, 1}, 3, &Material::setEmission);
    tweaker
        .addNumber("material shininess", 32, {0, 128, 8},
                   [material](float value) { material->setShininess(Material::FRONT_AND_BACK, value); })
        .dependOn(lighting);
}
} // namespace

void addLighting(Tweaker& tweaker, osg::Group& scene)
{
    auto* shading = new osg::ShadeModel;
    scene.getOrCreateStateSet()->setAttribute(shading);
    tweaker.addChoice("shading", {{"smooth", osg::ShadeModel::SMOOTH}, {"flat", osg::ShadeModel::FLAT}},
                      calling(shading, &osg::ShadeModel::setMode));

    Parameter& lighting = addModeSwitch(tweaker, "lighting", scene, GL_LIGHTING, true);
    addLight(tweaker, scene, lighting, 0, {true, {1, 1, 0.9f, 1}, {-1.5f, -2, 2, 0}});
    addLight(tweaker, scene, lighting, 1, {false, {0.2f, 0.5f, 1, 1}, {2, -1.5f, -0.5f, 0}});
    addLightModel(tweaker, scene, lighting);
    addMaterial(tweaker, scene, lighting);
}

} // namespace tester
