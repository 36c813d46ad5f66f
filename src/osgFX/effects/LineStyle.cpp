#include "LineStyle.h"

#include "Passes.h"

#include <osg/CullFace>
#include <osg/PolygonMode>

namespace osgFX
{
namespace
{
const std::string& linePassDefine()
{
    static const std::string name = "OSGFX_LINE_PASS";
    return name;
}
} // namespace

bool isLinePass(const osg::StateSet& pass) { return pass.getDefineList().contains(linePassDefine()); }

LineStyle::LineStyle(const osg::Vec4& color, float width)
    : _width(new osg::LineWidth(width)), _material(new osg::Material),
      _color(new osg::Uniform("osgFX_LineColor", color))
{
    const osg::Vec4 black(0, 0, 0, 1);
    _material->setAmbient(osg::Material::FRONT_AND_BACK, black);
    _material->setDiffuse(osg::Material::FRONT_AND_BACK, black);
    setColor(color);
}

void LineStyle::setColor(const osg::Vec4& color)
{
    _material->setEmission(osg::Material::FRONT_AND_BACK, color);
    _color->set(color);
}

osg::ref_ptr<osg::StateSet> LineStyle::makeEdgePass() const
{
    osg::ref_ptr<osg::StateSet> pass = new osg::StateSet;
    pass->setAttribute(new osg::PolygonMode(osg::PolygonMode::FRONT_AND_BACK, osg::PolygonMode::LINE), forcedOn);
    pass->setAttribute(_width, forcedOn);
    forceComposedShaders(*pass);
    forceMode(*pass, {"lineColor"});
    pass->addUniform(_color, forcedOn);
    pass->setDefine(linePassDefine());

    // Modes do not reach glBegin code or the native pipeline, which get the colour as an emission.
    pass->setAttribute(_material, forcedOn);
    pass->setMode(GL_LIGHTING, forcedOn);
    for (int unit = 0; unit < unitCount; ++unit) forceUnitOff(*pass, unit);
    return pass;
}

osg::ref_ptr<osg::StateSet> LineStyle::makeContourPass() const
{
    osg::ref_ptr<osg::StateSet> pass = makeEdgePass();
    pass->setAttributeAndModes(new osg::CullFace(osg::CullFace::FRONT), forcedOn);
    return pass;
}
} // namespace osgFX
