// BUFFER_OBJECT_SETTINGS.
#include <osgUtil/Optimizer>

namespace osgUtil
{

Optimizer::BufferObjectVisitor::BufferObjectVisitor(bool changeVBO, bool valueVBO, bool changeVertexArrayObject,
                                                    bool valueVertexArrayObject, bool changeDisplayList,
                                                    bool valueDisplayList, Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, BUFFER_OBJECT_SETTINGS), _changeVertexBufferObject(changeVBO),
      _valueVertexBufferObject(valueVBO), _changeVertexArrayObject(changeVertexArrayObject),
      _valueVertexArrayObject(valueVertexArrayObject), _changeDisplayList(changeDisplayList),
      _valueDisplayList(valueDisplayList)
{}

void Optimizer::BufferObjectVisitor::apply(osg::Geometry& geometry)
{
    if (!isOperationPermissibleForObject(&geometry)) return;
    if (_changeVertexBufferObject) geometry.setUseVertexBufferObjects(_valueVertexBufferObject);
    if (_changeVertexArrayObject) geometry.setUseVertexArrayObject(_valueVertexArrayObject);
    if (_changeDisplayList) geometry.setUseDisplayList(_valueDisplayList);
}

} // namespace osgUtil
