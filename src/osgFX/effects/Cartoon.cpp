#include <osgFX/Cartoon>

#include "LineStyle.h"
#include "Passes.h"

namespace osgFX
{
namespace
{
osg::ref_ptr<osg::StateSet> makeBandPass(const char* lighting, int light)
{
    osg::ref_ptr<osg::StateSet> pass = new osg::StateSet;
    forceBehindLines(*pass);
    forceMode(*pass, {lighting, light, "cartoonLight"});
    forceMode(*pass, {"cartoonBands"});
    for (int unit = 0; unit < unitCount; ++unit) forceUnitAside(*pass, unit);
    return pass;
}
} // namespace

Cartoon::Cartoon() : _lines(new LineStyle(osg::Vec4(0, 0, 0, 1), 2)) {}

Cartoon::Cartoon(const Cartoon& other, const osg::CopyOp& copyop)
    : Effect(other, copyop), _lines(new LineStyle(*other._lines)), _lightNumber(other._lightNumber)
{}

Cartoon::~Cartoon() = default;

void Cartoon::setOutlineColor(const osg::Vec4& color) { _lines->setColor(color); }
const osg::Vec4& Cartoon::getOutlineColor() const { return _lines->color(); }
void Cartoon::setOutlineLineWidth(float width) { _lines->setWidth(width); }
float Cartoon::getOutlineLineWidth() const { return _lines->width(); }

void Cartoon::setLightNumber(int number)
{
    _lightNumber = number;
    dirtyTechniques();
}

bool Cartoon::define_techniques()
{
    if (!checkLight(*this, _lightNumber)) return false;
    addTechnique(new ShadingTechnique("Coloured bands", "Bands in the colour of the material, then the contours",
                                      {makeBandPass("cartoonColoredLight", _lightNumber), _lines->makeContourPass()}));

    const osg::ref_ptr<osg::StateSet> grey = makeBandPass("cartoonGreyLight", _lightNumber);
    forceComposedShaders(*grey);
    addTechnique(
        new ShadingTechnique("Grey bands", "Bands of grey, then the contours", {grey, _lines->makeContourPass()}));
    return true;
}
} // namespace osgFX
