// What hides or discards fragments after lighting and texturing.
#include "Parameters.h"

#include <osg/AlphaFunc>
#include <osg/ClipNode>
#include <osg/Fog>

namespace tester
{

void addFog(Tweaker& tweaker, osg::Group& scene)
{
    using osg::Fog;
    auto* fog = new Fog;
    scene.getOrCreateStateSet()->setAttribute(fog);
    const Section whileOn(addModeSwitch(tweaker, "fog", scene, GL_FOG, false));
    Parameter& mode = tweaker.addChoice(
        "fog mode", {{"linear", Fog::LINEAR}, {"exponential", Fog::EXP}, {"squared exponential", Fog::EXP2}},
        calling(fog, &Fog::setMode));
    tweaker.addVector("fog colour", {0.5f, 0.6f, 0.7f, 1}, 3, fraction, calling(fog, &Fog::setColor));
    tweaker.addNumber("fog start", 3, {0, 3.5f, 0.25f}, calling(fog, &Fog::setStart)).dependOn(mode, {Fog::LINEAR});
    tweaker.addNumber("fog end", 4.5f, {3.75f, 10, 0.25f}, calling(fog, &Fog::setEnd)).dependOn(mode, {Fog::LINEAR});
    const Section whileExponential(mode, {Fog::EXP, Fog::EXP2});
    tweaker.addNumber("fog density", 0.2f, {0, 1, 0.05f}, calling(fog, &Fog::setDensity));
}

void addClipPlanes(Tweaker& tweaker, osg::Group& scene)
{
    auto* node = new osg::ClipNode;
    scene.addChild(node);
    const osg::Vec4 starts[] = {{0.5f, 1, -0.3f, 0.2f}, {-1, 0, -0.5f, 0.3f}};
    for (unsigned number = 0; number < std::size(starts); ++number)
    {
        auto* plane = new osg::ClipPlane(number);
        node->addClipPlane(plane);
        const std::string name = "clip plane " + std::to_string(number);
        const Section whileOn(addModeSwitch(tweaker, name, scene, GL_CLIP_PLANE0 + number, false));
        tweaker.addVector(name + " equation", starts[number], 4, {-1, 1, 0.1f},
                          [plane](const osg::Vec4& value) { plane->setClipPlane(osg::Vec4d(value)); });
    }
}

void addAlphaTest(Tweaker& tweaker, osg::Group& scene)
{
    using osg::AlphaFunc;
    auto* test = new AlphaFunc;
    scene.getOrCreateStateSet()->setAttribute(test);
    const Section whileOn(addModeSwitch(tweaker, "alpha test", scene, GL_ALPHA_TEST, false));
    const Tweaker::Choices functions = {{"greater", AlphaFunc::GREATER}, {"greater or equal", AlphaFunc::GEQUAL},
                                        {"less", AlphaFunc::LESS},       {"less or equal", AlphaFunc::LEQUAL},
                                        {"equal", AlphaFunc::EQUAL},     {"not equal", AlphaFunc::NOTEQUAL},
                                        {"never", AlphaFunc::NEVER},     {"always", AlphaFunc::ALWAYS}};
    tweaker.addChoice("alpha function", functions,
                      [test](int value) { test->setFunction(AlphaFunc::ComparisonFunction(value)); });
    tweaker.addNumber("alpha reference", 0.4f, fraction, calling(test, &AlphaFunc::setReferenceValue));
}

} // namespace tester
