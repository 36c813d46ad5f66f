#include "Parameters.h"
#include "Specimens.h"

#include <osg/TexEnv>
#include <osg/TexEnvCombine>
#include <osg/TexGenNode>
#include <osg/TexMat>

#include <algorithm>

namespace tester
{
namespace
{
using Combine = osg::TexEnvCombine;

/// The setters of the colour half or the alpha half of a combiner.
struct CombinerHalf
{
    const char* name;
    bool isColor;
    void (Combine::*function)(GLint);
    void (Combine::*sources[3])(GLint);
    void (Combine::*operands[3])(GLint);
    void (Combine::*scale)(float);
};

constexpr CombinerHalf combinerHalves[] = {
    {" colour",
     true,
     &Combine::setCombine_RGB,
     {&Combine::setSource0_RGB, &Combine::setSource1_RGB, &Combine::setSource2_RGB},
     {&Combine::setOperand0_RGB, &Combine::setOperand1_RGB, &Combine::setOperand2_RGB},
     &Combine::setScale_RGB},
    {" alpha",
     false,
     &Combine::setCombine_Alpha,
     {&Combine::setSource0_Alpha, &Combine::setSource1_Alpha, &Combine::setSource2_Alpha},
     {&Combine::setOperand0_Alpha, &Combine::setOperand1_Alpha, &Combine::setOperand2_Alpha},
     &Combine::setScale_Alpha}};

void addCombinerHalf(Tweaker& tweaker, const std::string& name, const CombinerHalf& half, Combine* combine)
{
    Tweaker::Choices functions = {{"modulate", Combine::MODULATE}, {"replace", Combine::REPLACE},
                                  {"add", Combine::ADD},           {"add signed", Combine::ADD_SIGNED},
                                  {"subtract", Combine::SUBTRACT}, {"interpolate", Combine::INTERPOLATE}};
    Tweaker::Choices operands = {{"alpha", Combine::SRC_ALPHA}, {"1 - alpha", Combine::ONE_MINUS_SRC_ALPHA}};
    Tweaker::Choices sources = {{"texture", Combine::TEXTURE},
                                {"previous", Combine::PREVIOUS},
                                {"constant", Combine::CONSTANT},
                                {"primary colour", Combine::PRIMARY_COLOR}};
    if (half.isColor)
    {
        functions.insert(functions.end(),
                         {{"dot product", Combine::DOT3_RGB}, {"dot product, alpha too", Combine::DOT3_RGBA}});
        operands.insert(operands.begin(),
                        {{"colour", Combine::SRC_COLOR}, {"1 - colour", Combine::ONE_MINUS_SRC_COLOR}});
    }

    Parameter& function = tweaker.addChoice(name + " function", functions, calling(combine, half.function));
    for (int i = 0; i < 3; ++i)
    {
        std::vector<int> users;
        for (const Tweaker::Choice& choice : functions)
            if (i < (choice.value == Combine::REPLACE ? 1 : choice.value == Combine::INTERPOLATE ? 3 : 2))
                users.push_back(choice.value);

        const Section whileUsed(function, users);
        const std::string number = std::to_string(i);
        tweaker.addChoice((name + " source ").append(number), sources, calling(combine, half.sources[i]));
        tweaker.addChoice((name + " operand ").append(number), operands, calling(combine, half.operands[i]));
        // Each argument starts with another source, as in OpenGL.
        std::rotate(sources.begin(), sources.begin() + 1, sources.end());
    }
    tweaker.addChoice(name + " scale", {{"1", 1}, {"2", 2}, {"4", 4}}, calling(combine, half.scale));
}

void addEnvironment(Tweaker& tweaker, const std::string& name, osg::StateSet* state, unsigned unit)
{
    using osg::TexEnv;
    const osg::ref_ptr<TexEnv> plain = new TexEnv;
    const osg::ref_ptr<Combine> combine = new Combine;
    const Tweaker::Choices modes = {{"modulate", TexEnv::MODULATE}, {"replace", TexEnv::REPLACE},
                                    {"decal", TexEnv::DECAL},       {"blend", TexEnv::BLEND},
                                    {"add", TexEnv::ADD},           {"combine", GL_COMBINE}};
    Parameter& mode = tweaker.addChoice(name + " environment", modes, [=](int value) {
        if (value == GL_COMBINE) return state->setTextureAttribute(unit, combine);
        plain->setMode(TexEnv::Mode(value));
        state->setTextureAttribute(unit, plain);
    });

    const Section whileConstantCounts(mode, {TexEnv::BLEND, GL_COMBINE});
    tweaker.addVector(name + " constant", {0.2f, 0.8f, 0.4f, 0.6f}, 4, fraction, [=](const osg::Vec4& value) {
        plain->setColor(value);
        combine->setConstantColor(value);
    });
    const Section whileCombining(mode, {GL_COMBINE});
    for (const CombinerHalf& half : combinerHalves) addCombinerHalf(tweaker, name + half.name, half, combine.get());
}

void addCoordinates(Tweaker& tweaker, const std::string& name, osg::Group& scene, unsigned unit)
{
    using osg::TexGen;
    auto* generator = new TexGen;
    auto* node = new osg::TexGenNode(generator);
    node->setTextureUnit(unit);
    scene.addChild(node);

    osg::StateSet* state = scene.getOrCreateStateSet();
    const Tweaker::Choices modes = {{"the model's", 0},
                                    {"object linear", TexGen::OBJECT_LINEAR},
                                    {"eye linear", TexGen::EYE_LINEAR},
                                    {"sphere map", TexGen::SPHERE_MAP},
                                    {"normal map", TexGen::NORMAL_MAP},
                                    {"reflection map", TexGen::REFLECTION_MAP}};
    Parameter& mode = tweaker.addChoice(name + " coordinates", modes, [=](int value) {
        if (value != 0) generator->setMode(TexGen::Mode(value));
        for (const GLenum axis : {GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T}) state->setTextureMode(unit, axis, value != 0);
    });

    const auto addPlane = [&](const char* suffix, TexGen::Coord axis, const osg::Vec4& start) {
        const Section whileLinear(mode, {TexGen::EYE_LINEAR, TexGen::OBJECT_LINEAR});
        tweaker.addVector(name + suffix, start, 4, {-4, 4, 0.25f},
                          [=](const osg::Vec4& value) { generator->setPlane(axis, osg::Plane(value)); });
    };
    addPlane(" s plane", TexGen::S, {2, 0, 0, 0.25f});
    addPlane(" t plane", TexGen::T, {0, 0.5f, 2, 0.25f});

    auto* matrix = new osg::TexMat;
    state->setTextureAttribute(unit, matrix);
    tweaker.addNumber(name + " rotation", 0, {-90, 90, 5}, [matrix](float degrees) {
        matrix->setMatrix(osg::Matrix::rotate(osg::DegreesToRadians(degrees), osg::Z_AXIS));
    });
}
} // namespace

void addTextureUnit(Tweaker& tweaker, osg::Group& scene, unsigned unit)
{
    const std::string name = "texture " + std::to_string(unit);
    osg::StateSet* state = scene.getOrCreateStateSet();
    const Section whileOn(
        tweaker.addSwitch(name, unit == 0, [=](bool value) { state->setTextureMode(unit, GL_TEXTURE_2D, value); }));
    const Tweaker::Choices formats = {{"RGBA", GL_RGBA},
                                      {"RGB", GL_RGB},
                                      {"luminance", GL_LUMINANCE},
                                      {"luminance and alpha", GL_LUMINANCE_ALPHA},
                                      {"alpha", GL_ALPHA}};
    tweaker.addChoice(name + " format", formats,
                      [=](int format) { state->setTextureAttribute(unit, makePattern(unit, format)); });
    addEnvironment(tweaker, name, state, unit);
    addCoordinates(tweaker, name, scene, unit);
}

} // namespace tester
