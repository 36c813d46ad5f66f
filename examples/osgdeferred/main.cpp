// A fixed-function scene, unchanged, drawn into a G-buffer and lit for each pixel by its own lights and some more.
#include "Stage.h"
#include "Surfaces.h"
#include "Temple.h"
#include "Textures.h"

#include <osg/AnimationPath>
#include <osg/LightSource>
#include <osg/MatrixTransform>
#include <osgUtil/DeferredRenderer>

namespace
{
osg::ref_ptr<osg::Node> makeLantern(int number, const osg::Vec4& color, double angle)
{
    auto* source = new osg::LightSource;
    osg::Light& light = *source->getLight();
    light.setLightNum(number);
    light.setPosition(osg::Vec4(0, 0, 0, 1));
    light.setAmbient(osg::Vec4());
    light.setDiffuse(color * 3);
    light.setQuadraticAttenuation(0.8f);

    const osg::ref_ptr<osg::Geometry> bulb = demo::makeMesh(demo::sphere(0.09), 12, 8);
    bulb->setColorArray(new osg::Vec4Array(1, &color), osg::Array::BIND_OVERALL);
    bulb->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    source->addChild(bulb);

    const osg::ref_ptr<osg::MatrixTransform> place =
        new osg::MatrixTransform(osg::Matrix::translate(6.2 * std::sin(angle), -6.2 * std::cos(angle), 1.3));
    place->addChild(source);
    return place;
}
} // namespace

int main(int argc, char** argv)
{
    demo::Stage stage(&argc, argv, "Shows deferred shading of a fixed-function scene.");
    const osg::ref_ptr<osg::MatrixTransform> lanterns = new osg::MatrixTransform;
    lanterns->addUpdateCallback(new osg::AnimationPathCallback(osg::Vec3d(), osg::Z_AXIS, 0.3f));
    const osg::Vec4 colors[] = {{1, 0.25f, 0.1f, 1}, {0.2f, 1, 0.4f, 1}, {0.25f, 0.4f, 1, 1}, {1, 0.3f, 0.9f, 1}};
    for (int i = 0; i < 4; ++i) lanterns->addChild(makeLantern(4 + i, colors[i], 0.7 * i - 1.05));

    const osg::ref_ptr<osgUtil::DeferredRenderer> deferred = new osgUtil::DeferredRenderer;
    deferred->addChild(demo::makeTemple());
    deferred->addChild(lanterns);
    stage.viewer().getCamera()->setCullMask(~demo::haloMask);
    return stage.show(deferred.get(), demo::haze);
}
