#include <osgTerrain/GeometryPool>

#include "osgTerrain/layers/LayerData.h"

namespace osgTerrain
{
namespace
{
template<class Functor> void showLifted(const HeightFieldDrawable& drawable, Functor& functor)
{
    const SharedGeometry* grid = drawable.getGeometry();
    if (!grid || !grid->getDrawElements()) return;
    const osg::Vec3Array* lifted = drawable.getVertices();
    if (!lifted || lifted->empty()) return grid->accept(functor);
    functor.setVertexArray(lifted->getNumElements(), &lifted->front());
    grid->getDrawElements()->accept(functor);
}
} // namespace

HeightFieldDrawable::HeightFieldDrawable()
{
    _libraryType = &typeid(HeightFieldDrawable);
    setSupportsDisplayList(false);
}

HeightFieldDrawable::HeightFieldDrawable(const HeightFieldDrawable& other, const osg::CopyOp& copyop)
    : osg::Drawable(other, copyop), _geometry(other._geometry), _heightField(copyOf(other._heightField, copyop)),
      _vertices(copyOf(other._vertices, copyop))
{
    _libraryType = &typeid(HeightFieldDrawable);
}

HeightFieldDrawable::~HeightFieldDrawable() = default;

// Going by the triangles would meet each vertex six times.
osg::BoundingBox HeightFieldDrawable::computeBoundingBox() const
{
    if (!_vertices) return osg::Drawable::computeBoundingBox();
    osg::BoundingBox box;
    for (const osg::Vec3& vertex : *_vertices) box.expandBy(vertex);
    return box;
}

void HeightFieldDrawable::drawImplementation(osg::RenderInfo& renderInfo) const
{
    if (_geometry) _geometry->draw(renderInfo);
}

void HeightFieldDrawable::compileGLObjects(osg::RenderInfo& renderInfo) const
{
    if (_geometry) _geometry->compileGLObjects(renderInfo);
}

void HeightFieldDrawable::releaseGLObjects(osg::State* state) const
{
    osg::Drawable::releaseGLObjects(state);
    if (_geometry) _geometry->releaseGLObjects(state);
}

void HeightFieldDrawable::resizeGLObjectBuffers(unsigned int maxSize)
{
    osg::Drawable::resizeGLObjectBuffers(maxSize);
    if (_geometry) _geometry->resizeGLObjectBuffers(maxSize);
}

void HeightFieldDrawable::accept(AttributeFunctor& functor)
{
    if (_geometry) _geometry->accept(functor);
}

void HeightFieldDrawable::accept(ConstAttributeFunctor& functor) const
{
    if (_geometry) _geometry->accept(functor);
}

void HeightFieldDrawable::accept(osg::PrimitiveFunctor& functor) const { showLifted(*this, functor); }

void HeightFieldDrawable::accept(osg::PrimitiveIndexFunctor& functor) const { showLifted(*this, functor); }
} // namespace osgTerrain
