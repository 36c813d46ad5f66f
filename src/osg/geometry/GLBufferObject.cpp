#include <osg/BufferObject>

#include "BufferLayout.h"

#include <osg/Image>

#include <algorithm>
#include <utility>

namespace osg
{
namespace
{

/// An image's levels need not be contiguous in memory.
void uploadEntry(const GLExtensions& gl, GLenum target, const GLBufferObject::BufferEntry& entry)
{
    const Image* image = entry.dataSource->asImage();
    if (!image || image->isDataContiguous())
    {
        if (const void* data = entry.dataSource->getDataPointer())
            gl.glBufferSubData(target, entry.offset, entry.dataSize, data);
        return;
    }
    GLintptr offset = entry.offset;
    for (Image::DataIterator part(image); part.valid(); ++part)
    {
        gl.glBufferSubData(target, offset, part.size(), part.data());
        offset += part.size();
    }
}

} // namespace

unsigned int GLBufferObject::BufferEntry::getNumClients() const { return dataSource ? dataSource->getNumClients() : 0; }

GLBufferObject::GLBufferObject(unsigned int contextID, BufferObject* bufferObject, unsigned int glObjectID)
    : _contextID(contextID), _glObjectID(glObjectID), _extensions(GLExtensions::Get(contextID, true))
{
    assign(bufferObject);
    if (!_glObjectID) _extensions->glGenBuffers(1, &_glObjectID);
}

GLBufferObject::~GLBufferObject() { release(); }

void GLBufferObject::assign(BufferObject* bufferObject)
{
    _bufferObject = bufferObject;
    _profile = bufferObject ? bufferObject->getProfile() : BufferObjectProfile();
    clear();
}

void GLBufferObject::clear() { _dirty = _uploadAll = true; }

void GLBufferObject::bindBuffer() { _extensions->glBindBuffer(_profile._target, _glObjectID); }

void GLBufferObject::unbindBuffer() { _extensions->glBindBuffer(_profile._target, 0); }

void GLBufferObject::compileBuffer()
{
    _dirty = false;
    if (!_bufferObject) return;
    if (!_glObjectID) _extensions->glGenBuffers(1, &_glObjectID);

    const unsigned required = std::max(_bufferObject->computeRequiredBufferSize(), _bufferObject->getProfile()._size);
    _profile.setProfile(_bufferObject->getTarget(), _bufferObject->getUsage(), std::max(required, _allocatedSize));
    bindBuffer();

    bool uploadAll = std::exchange(_uploadAll, false);
    if (required > _allocatedSize)
    {
        _extensions->glBufferData(_profile._target, required, nullptr, _profile._usage);
        static std::atomic<unsigned> allocations = 0;
        _allocationNumber = ++allocations;
        _allocatedSize = required;
        uploadAll = true;
    }

    _bufferEntries.resize(_bufferObject->getNumBufferData());
    unsigned end = 0;
    for (unsigned i = 0; i < _bufferEntries.size(); ++i)
    {
        BufferData* data = _bufferObject->getBufferData(i);
        BufferEntry& entry = _bufferEntries[i];
        if (!data)
        {
            entry = {};
            continue;
        }
        const unsigned offset = computeBufferAlignment(end, geometry::alignmentFor(_profile._target));
        const BufferEntry now{0, data->getModifiedCount(), data->getTotalDataSize(), offset, data};
        end = offset + now.dataSize;
        if (!uploadAll && now.modifiedCount == entry.modifiedCount && now.dataSize == entry.dataSize &&
            now.offset == entry.offset)
            continue;
        entry = now;
        if (entry.dataSize) uploadEntry(*_extensions, _profile._target, entry);
    }
}

void GLBufferObject::update(const BufferData& data)
{
    const unsigned index = data.getBufferIndex();
    if (!_dirty && index < _bufferEntries.size() && _bufferEntries[index].dataSize == data.getTotalDataSize()) return;
    // Data that was resized without dirty() can move its neighbours, and their users have to notice.
    if (!_dirty) BufferData::noteEdit();
    compileBuffer();
}

void GLBufferObject::deleteGLObject()
{
    if (_glObjectID) _extensions->glDeleteBuffers(1, &_glObjectID);
    _glObjectID = 0;
    release();
}

void GLBufferObject::release()
{
    BufferObject::deleteBufferObject(_contextID, std::exchange(_glObjectID, 0));
    _allocatedSize = 0;
    _bufferEntries.clear();
    clear();
    BufferData::noteEdit();
}

bool GLBufferObject::isPBOSupported() const { return _extensions->isPBOSupported; }

bool GLBufferObject::hasAllBufferDataBeenRead() const
{
    return std::all_of(_bufferEntries.begin(), _bufferEntries.end(),
                       [](const BufferEntry& entry) { return entry.numRead >= entry.getNumClients(); });
}

void GLBufferObject::setBufferDataHasBeenRead(const BufferData* data)
{
    if (data && data->getBufferIndex() < _bufferEntries.size()) ++_bufferEntries[data->getBufferIndex()].numRead;
}

} // namespace osg
