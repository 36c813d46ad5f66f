#include <osgFX/SpecularHighlights>

#include "Passes.h"

namespace osgFX
{
SpecularHighlights::SpecularHighlights() = default;

SpecularHighlights::SpecularHighlights(const SpecularHighlights& other, const osg::CopyOp& copyop)
    : Effect(other, copyop), _lightNumber(other._lightNumber), _unit(other._unit), _color(other._color),
      _exponent(other._exponent)
{}

SpecularHighlights::~SpecularHighlights() = default;

void SpecularHighlights::setLightNumber(int number)
{
    _lightNumber = number;
    dirtyTechniques();
}

void SpecularHighlights::setTextureUnit(int unit)
{
    _unit = unit;
    dirtyTechniques();
}

void SpecularHighlights::setSpecularColor(const osg::Vec4& color)
{
    _color = color;
    dirtyTechniques();
}

void SpecularHighlights::setSpecularExponent(float exponent)
{
    _exponent = exponent;
    dirtyTechniques();
}

bool SpecularHighlights::define_techniques()
{
    if (!checkLight(*this, _lightNumber) || !checkUnit(*this, _unit)) return false;

    // The built-in texture environments are this far apart. Each light has a slot, so nested highlights add up.
    constexpr float unitStep = 0.001f;
    const std::string light = std::to_string(_lightNumber);
    const osg::ref_ptr<osg::StateSet> pass = new osg::StateSet;
    forceUnitAside(*pass, _unit);
    forceMode(*pass, {"reflection"});
    forceMode(*pass, {"highlight", _lightNumber, "highlight" + light, unitStep * static_cast<float>(_unit)})
        .addUniform(new osg::Uniform(("osgFX_Highlight" + light).c_str(),
                                     osg::Vec4(_color.r(), _color.g(), _color.b(), _exponent)));
    addTechnique(new ShadingTechnique("Highlight", "Adds the highlight in the place of a texture unit", {pass}));
    return true;
}
} // namespace osgFX
