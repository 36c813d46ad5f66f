#include <osg/BufferObject>

#include "BufferLayout.h"

#include <osg/ContextData>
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
    : _contextID(contextID), _glObjectID(glObjectID)
{
    assign(bufferObject);
    joinContext();
}

// The context that had this id may have closed since the last time, and its functions and manager gone with it.
void GLBufferObject::joinContext()
{
    _extensions = GLExtensions::Get(_contextID, true);
    _manager = get<GLBufferObjectManager>(_contextID);
    _glObjectID = _manager->adopt(*this, _glObjectID);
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
    if (!_glObjectID) joinContext();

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

void GLBufferObject::release() { _manager->orphan(*this); }

GLuint GLBufferObject::forgetStorage()
{
    _allocatedSize = 0;
    _bufferEntries.clear();
    clear();
    BufferData::noteEdit();
    return std::exchange(_glObjectID, 0);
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

GLBufferObjectManager::GLBufferObjectManager(unsigned int contextID) : GLObjectPool("GLBufferObjectManager", contextID)
{}

GLBufferObjectManager::~GLBufferObjectManager() = default;

ref_ptr<GLBufferObject> GLBufferObjectManager::generateGLBufferObject(const BufferObject* bufferObject)
{
    return new GLBufferObject(_contextID, const_cast<BufferObject*>(bufferObject));
}

GLuint GLBufferObjectManager::createName()
{
    GLuint name = 0;
    GLExtensions::Get(_contextID, true)->glGenBuffers(1, &name);
    return name;
}

void GLBufferObjectManager::deleteName(GLuint name)
{
    const GLExtensions& gl = *GLExtensions::Get(_contextID, true);
    if (gl.glVersion > 0.0f) gl.glDeleteBuffers(1, &name);
}

unsigned int GLBufferObjectManager::sizeOf(const GraphicsObject& object) const
{
    return static_cast<const GLBufferObject&>(object)._allocatedSize;
}

GLuint GLBufferObjectManager::takeName(GraphicsObject& object)
{
    return static_cast<GLBufferObject&>(object).forgetStorage();
}

} // namespace osg
