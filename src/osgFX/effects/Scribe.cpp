#include <osgFX/Scribe>

#include "LineStyle.h"
#include "Passes.h"

namespace osgFX
{
Scribe::Scribe() : _lines(new LineStyle(osg::Vec4(1, 1, 1, 1), 1)) {}

Scribe::Scribe(const Scribe& other, const osg::CopyOp& copyop)
    : Effect(other, copyop), _lines(new LineStyle(*other._lines))
{}

Scribe::~Scribe() = default;

void Scribe::setWireframeColor(const osg::Vec4& color) { _lines->setColor(color); }
const osg::Vec4& Scribe::getWireframeColor() const { return _lines->color(); }
void Scribe::setWireframeLineWidth(float width) { _lines->setWidth(width); }
float Scribe::getWireframeLineWidth() const { return _lines->width(); }

bool Scribe::define_techniques()
{
    const osg::ref_ptr<osg::StateSet> surface = new osg::StateSet;
    forceBehindLines(*surface);
    addTechnique(new ListedTechnique("Edges", "The surface, then its edges", {surface, _lines->makeEdgePass()}));
    return true;
}
} // namespace osgFX
