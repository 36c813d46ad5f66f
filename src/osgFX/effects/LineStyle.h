#pragma once

#include <osg/LineWidth>
#include <osg/Material>
#include <osg/StateSet>

namespace osgFX
{
/// The colour and width of an effect's lines. Its passes share the attributes, so a change shows at once.
class LineStyle : public osg::Referenced
{
public:
    LineStyle(const osg::Vec4& color, float width);
    LineStyle(const LineStyle& other) : LineStyle(other.color(), other.width()) {}

    void setColor(const osg::Vec4& color);
    const osg::Vec4& color() const { return _material->getEmission(osg::Material::FRONT); }
    void setWidth(float width) { _width->setWidth(width); }
    float width() const { return _width->getWidth(); }

    /// Draws the edges of all polygons, in the colour whatever their own state.
    osg::ref_ptr<osg::StateSet> makeEdgePass() const;
    /// The same for the polygons that face away. Their edges show where the front faces end.
    osg::ref_ptr<osg::StateSet> makeContourPass() const;

private:
    osg::ref_ptr<osg::LineWidth> _width;
    osg::ref_ptr<osg::Material> _material;
    osg::ref_ptr<osg::Uniform> _color;
};

/// Whether a LineStyle made it.
bool isLinePass(const osg::StateSet& pass);
} // namespace osgFX
