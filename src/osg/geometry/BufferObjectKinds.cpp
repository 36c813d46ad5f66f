#include <osg/BufferObject>

#include <osg/Array>
#include <osg/PrimitiveSet>

namespace osg
{

VertexBufferObject::VertexBufferObject() : BufferObject(GL_ARRAY_BUFFER, GL_STATIC_DRAW) {}
VertexBufferObject::VertexBufferObject(const VertexBufferObject& other, const CopyOp& copyop)
    : BufferObject(other, copyop)
{}
VertexBufferObject::~VertexBufferObject() = default;

unsigned int VertexBufferObject::addArray(Array* array) { return addBufferData(array); }
void VertexBufferObject::removeArray(Array* array) { removeBufferData(array); }
void VertexBufferObject::setArray(unsigned int index, Array* array) { setBufferData(index, array); }
Array* VertexBufferObject::getArray(unsigned int index) { return dynamic_cast<Array*>(getBufferData(index)); }
const Array* VertexBufferObject::getArray(unsigned int index) const
{
    return dynamic_cast<const Array*>(getBufferData(index));
}

ElementBufferObject::ElementBufferObject() : BufferObject(GL_ELEMENT_ARRAY_BUFFER, GL_STATIC_DRAW) {}
ElementBufferObject::ElementBufferObject(const ElementBufferObject& other, const CopyOp& copyop)
    : BufferObject(other, copyop)
{}
ElementBufferObject::~ElementBufferObject() = default;

unsigned int ElementBufferObject::addDrawElements(DrawElements* elements) { return addBufferData(elements); }
void ElementBufferObject::removeDrawElements(DrawElements* elements) { removeBufferData(elements); }
void ElementBufferObject::setDrawElements(unsigned int index, DrawElements* elements)
{
    setBufferData(index, elements);
}
DrawElements* ElementBufferObject::getDrawElements(unsigned int index)
{
    return dynamic_cast<DrawElements*>(getBufferData(index));
}
const DrawElements* ElementBufferObject::getDrawElements(unsigned int index) const
{
    return dynamic_cast<const DrawElements*>(getBufferData(index));
}

DrawIndirectBufferObject::DrawIndirectBufferObject() : BufferObject(GL_DRAW_INDIRECT_BUFFER, GL_STATIC_DRAW) {}
DrawIndirectBufferObject::DrawIndirectBufferObject(const DrawIndirectBufferObject& other, const CopyOp& copyop)
    : BufferObject(other, copyop)
{}
DrawIndirectBufferObject::~DrawIndirectBufferObject() = default;

unsigned int DrawIndirectBufferObject::addArray(Array* array) { return addBufferData(array); }
void DrawIndirectBufferObject::removeArray(Array* array) { removeBufferData(array); }
void DrawIndirectBufferObject::setArray(unsigned int index, Array* array) { setBufferData(index, array); }
Array* DrawIndirectBufferObject::getArray(unsigned int index) { return dynamic_cast<Array*>(getBufferData(index)); }
const Array* DrawIndirectBufferObject::getArray(unsigned int index) const
{
    return dynamic_cast<const Array*>(getBufferData(index));
}

UniformBufferObject::UniformBufferObject() : BufferObject(GL_UNIFORM_BUFFER, GL_STREAM_DRAW) {}
UniformBufferObject::UniformBufferObject(const UniformBufferObject& other, const CopyOp& copyop)
    : BufferObject(other, copyop)
{}
UniformBufferObject::~UniformBufferObject() = default;

AtomicCounterBufferObject::AtomicCounterBufferObject() : BufferObject(GL_ATOMIC_COUNTER_BUFFER, GL_DYNAMIC_DRAW) {}
AtomicCounterBufferObject::AtomicCounterBufferObject(const AtomicCounterBufferObject& other, const CopyOp& copyop)
    : BufferObject(other, copyop)
{}
AtomicCounterBufferObject::~AtomicCounterBufferObject() = default;

ShaderStorageBufferObject::ShaderStorageBufferObject() : BufferObject(GL_SHADER_STORAGE_BUFFER, GL_STATIC_DRAW) {}
ShaderStorageBufferObject::ShaderStorageBufferObject(const ShaderStorageBufferObject& other, const CopyOp& copyop)
    : BufferObject(other, copyop)
{}
ShaderStorageBufferObject::~ShaderStorageBufferObject() = default;

} // namespace osg
