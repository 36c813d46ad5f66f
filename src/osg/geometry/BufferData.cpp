#include <osg/BufferObject>

namespace osg
{

std::atomic<unsigned int> BufferData::s_editCount{1}, BufferData::s_watchedEditCount{1};

BufferData::BufferData(const BufferData& other, const CopyOp& copyop)
    : Object(other, copyop), _modifiedCallback(other._modifiedCallback)
{}

BufferData::~BufferData()
{
    if (_bufferObject) _bufferObject->removeBufferData(this);
    noteEdit();
}

bool BufferData::isSameKindAs(const Object* other) const { return dynamic_cast<const BufferData*>(other); }

void BufferData::setBufferObject(BufferObject* bufferObject)
{
    if (bufferObject == _bufferObject) return;
    if (_bufferObject) _bufferObject->removeBufferData(this);
    _bufferObject = bufferObject;
    _bufferIndex = bufferObject ? bufferObject->addBufferData(this) : 0;
}

GLBufferObject* BufferData::getGLBufferObject(unsigned int contextID) const
{
    return _bufferObject ? _bufferObject->getGLBufferObject(contextID) : nullptr;
}

GLBufferObject* BufferData::getOrCreateGLBufferObject(unsigned int contextID) const
{
    return _bufferObject ? _bufferObject->getOrCreateGLBufferObject(contextID) : nullptr;
}

void BufferData::dirty()
{
    setModifiedCount(_modifiedCount + 1);
    if (_modifiedCallback) _modifiedCallback->modified(this);
    if (_bufferObject) _bufferObject->dirty();
}

void BufferData::setModifiedCount(unsigned int count)
{
    _modifiedCount = count;
    noteEdit();
    if (_isWatched.exchange(false, std::memory_order_relaxed)) noteWatchedEdit();
}

// A client may have shaders write the data, which a batch's copy of it would not show.
void BufferData::addClient(Object*)
{
    ++_numClients;
    if (_isWatched.exchange(false, std::memory_order_relaxed)) noteWatchedEdit();
}

void BufferData::resizeGLObjectBuffers(unsigned int maxSize) { osg::resizeGLObjectBuffers(_bufferObject, maxSize); }

void BufferData::releaseGLObjects(State* state) const { osg::releaseGLObjects(_bufferObject, state); }

} // namespace osg
