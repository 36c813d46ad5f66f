#include <osg/BufferObject>

#include "BufferLayout.h"
#include "osg/gl/DeferredDelete.h"

#include <osg/State>

#include <algorithm>
#include <tuple>

namespace osg
{

bool BufferObjectProfile::operator<(const BufferObjectProfile& other) const
{
    return std::tie(_size, _target, _usage) < std::tie(other._size, other._target, other._usage);
}

bool BufferObjectProfile::operator==(const BufferObjectProfile& other) const
{
    return !(*this < other || other < *this);
}

BufferObject::BufferObject() = default;

BufferObject::BufferObject(GLenum target, GLenum usage) : _profile(target, usage, 0) {}

BufferObject::BufferObject(const BufferObject& other, const CopyOp& copyop)
    : Object(other, copyop), _profile(other._profile),
      _copyDataAndReleaseGLBufferObject(other._copyDataAndReleaseGLBufferObject)
{}

BufferObject::~BufferObject() { BufferObject::releaseGLObjects(); }

bool BufferObject::isSameKindAs(const Object* other) const { return dynamic_cast<const BufferObject*>(other); }

void BufferObject::dirty()
{
    for (unsigned i = 0; i < _glBufferObjects.size(); ++i)
        if (GLBufferObject* buffer = getGLBufferObject(i)) buffer->dirty();
    BufferData::noteEdit();
}

void BufferObject::dirtyAllData()
{
    for (unsigned i = 0; i < _glBufferObjects.size(); ++i)
        if (GLBufferObject* buffer = getGLBufferObject(i)) buffer->clear();
    BufferData::noteEdit();
}

unsigned int BufferObject::addBufferData(BufferData* data)
{
    if (!data) return 0;
    const auto index =
        unsigned(std::find(_bufferDataList.begin(), _bufferDataList.end(), data) - _bufferDataList.begin());
    if (index == _bufferDataList.size()) setBufferData(index, data);
    return index;
}

void BufferObject::setBufferData(unsigned int index, BufferData* data)
{
    if (index >= _bufferDataList.size()) _bufferDataList.resize(index + std::size_t(1));
    _bufferDataList[index] = data;
    // New data can have the address, size and modified count of data that has been deleted.
    dirtyAllData();
}

void BufferObject::removeBufferData(unsigned int index)
{
    if (index >= _bufferDataList.size())
    {
        OSG_WARN << "BufferObject \"" << getName() << "\" has no data " << index << " to remove." << std::endl;
        return;
    }
    _bufferDataList.erase(_bufferDataList.begin() + index);
    for (; index < _bufferDataList.size(); ++index)
        if (_bufferDataList[index]) _bufferDataList[index]->setBufferIndex(index);
    dirtyAllData();
}

void BufferObject::removeBufferData(BufferData* data)
{
    const auto found = std::find(_bufferDataList.begin(), _bufferDataList.end(), data);
    if (found != _bufferDataList.end()) removeBufferData(unsigned(found - _bufferDataList.begin()));
}

unsigned int BufferObject::computeRequiredBufferSize() const
{
    unsigned size = 0;
    for (const BufferData* data : _bufferDataList)
        if (data) size = computeBufferAlignment(size, geometry::alignmentFor(getTarget())) + data->getTotalDataSize();
    return computeBufferAlignment(size, 4);
}

void BufferObject::setGLBufferObject(unsigned int contextID, GLBufferObject* buffer)
{
    _glBufferObjects[contextID] = buffer;
    BufferData::noteEdit();
}

GLBufferObject* BufferObject::getOrCreateGLBufferObject(unsigned int contextID) const
{
    ref_ptr<GLBufferObject>& buffer = _glBufferObjects[contextID];
    if (!buffer) buffer = new GLBufferObject(contextID, const_cast<BufferObject*>(this));
    return buffer.get();
}

// The slots grow safely by themselves.
void BufferObject::resizeGLObjectBuffers(unsigned int) {}

void BufferObject::releaseGLObjects(State* state) const
{
    for (unsigned i = 0; i < _glBufferObjects.size(); ++i)
    {
        ref_ptr<GLBufferObject>& buffer = _glBufferObjects[i];
        if (!buffer || (state && state->getContextID() != i)) continue;
        buffer->release();
        buffer->assign(nullptr);
        buffer = nullptr;
    }
}

void BufferObject::deleteBufferObject(unsigned int contextID, GLuint name)
{
    gl::deleteLater(contextID, gl::ObjectKind::Buffer, name);
}

} // namespace osg
