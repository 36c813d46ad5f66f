#include <osgTerrain/GeometryPool>

#include "osgTerrain/layers/LayerData.h"

namespace osgTerrain
{
SharedGeometry::SharedGeometry() : _mesh(new osg::Geometry)
{
    _libraryType = &typeid(SharedGeometry);
    setSupportsDisplayList(false);
    _mesh->setUseDisplayList(false);
    _mesh->setUseVertexBufferObjects(true);
}

SharedGeometry::SharedGeometry(const SharedGeometry& other, const osg::CopyOp& copyop)
    : osg::Drawable(other, copyop), _vertexToHeightFieldMapping(other._vertexToHeightFieldMapping),
      _mesh(new osg::Geometry(*other._mesh, copyop))
{
    _libraryType = &typeid(SharedGeometry);
    _vertexArray = _mesh->getVertexArray();
    _normalArray = _mesh->getNormalArray();
    _colorArray = _mesh->getColorArray();
    _texcoordArray = _mesh->getTexCoordArray(0);
    if (other._drawElements) _drawElements = _mesh->getPrimitiveSet(0)->getDrawElements();
}

SharedGeometry::~SharedGeometry() = default;

void SharedGeometry::setVertexArray(osg::Array* array)
{
    _vertexArray = array;
    _mesh->setVertexArray(array);
    dirtyBound();
}

void SharedGeometry::setNormalArray(osg::Array* array)
{
    _normalArray = array;
    _mesh->setNormalArray(array);
}

void SharedGeometry::setColorArray(osg::Array* array)
{
    _colorArray = array;
    _mesh->setColorArray(array);
}

void SharedGeometry::setTexCoordArray(osg::Array* array)
{
    _texcoordArray = array;
    _mesh->setTexCoordArray(0, array);
}

void SharedGeometry::setDrawElements(osg::DrawElements* elements)
{
    if (_drawElements) _mesh->removePrimitiveSet(0);
    _drawElements = elements;
    if (elements) _mesh->addPrimitiveSet(elements);
    dirtyBound();
}

void SharedGeometry::setVertexToHeightFieldMapping(const VertexToHeightFieldMapping& indices)
{
    _vertexToHeightFieldMapping = indices;
}

void SharedGeometry::drawImplementation(osg::RenderInfo& renderInfo) const { _mesh->drawImplementation(renderInfo); }

void SharedGeometry::compileGLObjects(osg::RenderInfo& renderInfo) const { _mesh->compileGLObjects(renderInfo); }

void SharedGeometry::releaseGLObjects(osg::State* state) const
{
    osg::Drawable::releaseGLObjects(state);
    _mesh->releaseGLObjects(state);
}

void SharedGeometry::resizeGLObjectBuffers(unsigned int maxSize)
{
    osg::Drawable::resizeGLObjectBuffers(maxSize);
    _mesh->resizeGLObjectBuffers(maxSize);
}

osg::VertexArrayState* SharedGeometry::createVertexArrayStateImplementation(osg::RenderInfo& renderInfo) const
{
    return _mesh->createVertexArrayStateImplementation(renderInfo);
}

void SharedGeometry::accept(AttributeFunctor& functor) { _mesh->accept(functor); }

void SharedGeometry::accept(ConstAttributeFunctor& functor) const { _mesh->accept(functor); }

void SharedGeometry::accept(osg::PrimitiveFunctor& functor) const { _mesh->accept(functor); }

void SharedGeometry::accept(osg::PrimitiveIndexFunctor& functor) const { _mesh->accept(functor); }
} // namespace osgTerrain
