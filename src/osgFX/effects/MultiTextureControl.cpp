#include <osgFX/MultiTextureControl>

#include "Passes.h"

#include <osg/TexEnv>
#include <osg/TexEnvCombine>
#include <osg/Texture>

#include <algorithm>

// The blend is left to the built-in texEnvCombine mode. This StateSet, unlike a pass, goes into files, and there it has
// to be one that OpenSceneGraph reads.

namespace osgFX
{
namespace
{
constexpr const char* weightsUniform = "TextureWeights";
constexpr const char* weightsDefine = "TEXTURE_WEIGHTS";

void releaseUnit(osg::StateSet& stateset, unsigned unit)
{
    stateset.removeTextureAttribute(unit, osg::StateAttribute::TEXENV);
    const auto* texture = stateset.getTextureAttribute(unit, osg::StateAttribute::TEXTURE);
    if (texture && texture->asTexture() && texture->asTexture()->getTextureTarget() == GL_TEXTURE_2D)
        stateset.setTextureMode(unit, GL_TEXTURE_2D, osg::StateAttribute::ON);
    else
        stateset.removeTextureMode(unit, GL_TEXTURE_2D);
}

/// Weights beyond the units of fixed function are for shaders alone.
unsigned unitsListed(const osg::FloatArray& weights) { return std::min<unsigned>(weights.getNumElements(), unitCount); }

void useOneUnit(osg::StateSet& stateset, const osg::FloatArray& weights)
{
    for (unsigned unit = 0; unit < unitsListed(weights); ++unit)
    {
        stateset.setTextureMode(unit, GL_TEXTURE_2D, weights[unit] > 0 ? unsigned(osg::StateAttribute::ON) : forcedOff);
        if (weights[unit] > 0) stateset.setTextureAttribute(unit, new osg::TexEnv);
    }
}

/// Each unit but the last mixes the next one's texel into the mean so far. The last multiplies by the lit colour.
void blendUnits(osg::StateSet& stateset, const osg::FloatArray& weights)
{
    using Combine = osg::TexEnvCombine;
    const unsigned last = weights.getNumElements() - 1;
    float sum = 0;
    for (unsigned unit = 0; unit < last; ++unit)
    {
        sum += weights[unit];
        const float total = sum + weights[unit + 1], kept = total != 0 ? sum / total : 0;
        auto* mix = new Combine;
        mix->setCombine_RGB(Combine::INTERPOLATE);
        mix->setSource0_RGB(unit == 0 ? Combine::TEXTURE0 : Combine::PREVIOUS);
        mix->setSource1_RGB(static_cast<GLint>(Combine::TEXTURE1 + unit));
        mix->setOperand2_RGB(Combine::SRC_COLOR);
        mix->setConstantColor(osg::Vec4(kept, kept, kept, kept));
        stateset.setTextureAttribute(unit, mix);
    }
    auto* light = new Combine;
    light->setSource0_RGB(Combine::PREVIOUS);
    light->setSource1_RGB(Combine::PRIMARY_COLOR);
    stateset.setTextureAttribute(last, light);
}

/// Returns the number of units that now hold state of ours.
unsigned controlUnits(osg::StateSet& stateset, const osg::FloatArray& weights)
{
    constexpr unsigned mostBlended = 3;
    if (std::count_if(weights.begin(), weights.end(), [](float weight) { return weight > 0; }) <= 1)
        useOneUnit(stateset, weights);
    else if (weights.size() <= mostBlended)
        blendUnits(stateset, weights);
    else
        return 0;
    return unitsListed(weights);
}

void passToShaders(osg::StateSet& stateset, const osg::FloatArray& weights)
{
    auto* uniform = new osg::Uniform(osg::Uniform::FLOAT, weightsUniform, static_cast<int>(weights.size()));
    for (unsigned unit = 0; unit < weights.size(); ++unit) uniform->setElement(unit, weights[unit]);
    stateset.addUniform(uniform);
    stateset.setDefine(weightsDefine);
}
} // namespace

MultiTextureControl::MultiTextureControl() : _textureWeights(new TextureWeights) {}

// The array is never shared, since the other node's StateSet would not follow a change to it.
MultiTextureControl::MultiTextureControl(const MultiTextureControl& other, const osg::CopyOp& copyop)
    : osg::Group(other, copyop), _textureWeights(new TextureWeights(*other._textureWeights)),
      _useTexEnvCombine(other._useTexEnvCombine), _useTextureWeightsUniform(other._useTextureWeightsUniform),
      _numControlledUnits(other._numControlledUnits)
{}

MultiTextureControl::~MultiTextureControl() = default;

void MultiTextureControl::setTextureWeights(TextureWeights* weights)
{
    _textureWeights = weights ? weights : new TextureWeights;
    updateStateSet();
}

void MultiTextureControl::setTextureWeight(unsigned int unit, float weight)
{
    if (unit >= _textureWeights->size()) _textureWeights->resize(std::size_t(unit) + 1, 0);
    (*_textureWeights)[unit] = weight;
    updateStateSet();
}

float MultiTextureControl::getTextureWeight(unsigned int unit) const
{
    return unit < _textureWeights->size() ? (*_textureWeights)[unit] : 0;
}

void MultiTextureControl::setUseTexEnvCombine(bool use)
{
    _useTexEnvCombine = use;
    updateStateSet();
}

void MultiTextureControl::setUseTextureWeightsUniform(bool use)
{
    _useTextureWeightsUniform = use;
    updateStateSet();
}

// The StateSet is a new one because the last frame may still be drawing with the old.
void MultiTextureControl::updateStateSet()
{
    const osg::ref_ptr<osg::StateSet> stateset = getStateSet() ? new osg::StateSet(*getStateSet()) : new osg::StateSet;
    for (unsigned unit = 0; unit < _numControlledUnits; ++unit) releaseUnit(*stateset, unit);
    stateset->removeUniform(weightsUniform);
    stateset->removeDefine(weightsDefine);

    _numControlledUnits = _useTexEnvCombine ? controlUnits(*stateset, *_textureWeights) : 0;
    if (_useTextureWeightsUniform && !_textureWeights->empty()) passToShaders(*stateset, *_textureWeights);
    setStateSet(stateset.get());
}
} // namespace osgFX
