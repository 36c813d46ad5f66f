#include <osg/BufferObject>

#include <osg/Image>
#include <osg/State>

namespace osg
{

PixelBufferObject::PixelBufferObject(Image* image) : BufferObject(GL_PIXEL_UNPACK_BUFFER, GL_STREAM_DRAW)
{
    if (image) setImage(image);
}

PixelBufferObject::PixelBufferObject(const PixelBufferObject& other, const CopyOp& copyop) : BufferObject(other, copyop)
{}

PixelBufferObject::~PixelBufferObject() = default;

void PixelBufferObject::setImage(Image* image) { setBufferData(0, image); }
Image* PixelBufferObject::getImage() { return dynamic_cast<Image*>(getBufferData(0)); }
const Image* PixelBufferObject::getImage() const { return dynamic_cast<const Image*>(getBufferData(0)); }

bool PixelBufferObject::isPBOSupported(unsigned int contextID) const
{
    const GLExtensions* gl = GLExtensions::Get(contextID, false);
    return gl && gl->isPBOSupported;
}

PixelDataBufferObject::PixelDataBufferObject() : BufferObject(GL_ARRAY_BUFFER, GL_DYNAMIC_DRAW) {}

PixelDataBufferObject::PixelDataBufferObject(const PixelDataBufferObject& other, const CopyOp& copyop)
    : BufferObject(other, copyop)
{}

PixelDataBufferObject::~PixelDataBufferObject() = default;

void PixelDataBufferObject::setDataSize(unsigned int size)
{
    _profile._size = size;
    dirty();
}

void PixelDataBufferObject::compileBuffer(State& state) const
{
    GLBufferObject* buffer = getOrCreateGLBufferObject(state.getContextID());
    if (!buffer->isDirty()) return;
    buffer->compileBuffer();
    buffer->unbindBuffer();
}

void PixelDataBufferObject::bindBufferInReadMode(State& state) { bind(state, READ); }

void PixelDataBufferObject::bindBufferInWriteMode(State& state) { bind(state, WRITE); }

void PixelDataBufferObject::bind(State& state, Mode mode)
{
    compileBuffer(state);
    const GLBufferObject* buffer = getOrCreateGLBufferObject(state.getContextID());
    buffer->_extensions->glBindBuffer(mode == READ ? GL_PIXEL_UNPACK_BUFFER : GL_PIXEL_PACK_BUFFER,
                                      buffer->getGLObjectID());
    _mode[state.getContextID()] = mode;
}

void PixelDataBufferObject::unbindBuffer(unsigned int contextID) const
{
    const Mode mode = getMode(contextID);
    const GLenum target = mode == READ ? GL_PIXEL_UNPACK_BUFFER : mode == WRITE ? GL_PIXEL_PACK_BUFFER : getTarget();
    GLExtensions::Get(contextID, true)->glBindBuffer(target, 0);
    _mode[contextID] = NONE;
}

void PixelDataBufferObject::resizeGLObjectBuffers(unsigned int maxSize)
{
    BufferObject::resizeGLObjectBuffers(maxSize);
    _mode.resize(maxSize);
}

} // namespace osg
