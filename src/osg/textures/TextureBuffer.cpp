#include <osg/TextureBuffer>

#include "PerContext.h"
#include "osg/geometry/BufferClients.h"
#include "osg/util/WarnOnce.h"

namespace osg
{

TextureBuffer::TextureBuffer() = default;

TextureBuffer::TextureBuffer(BufferData* data) { setBufferData(data); }

TextureBuffer::TextureBuffer(const TextureBuffer& other, const CopyOp& copyop) : Texture(other, copyop)
{
    setBufferData(other.getImage() ? copyop(other.getImage()) : other._bufferData.get());
}

TextureBuffer::~TextureBuffer() { geometry::replaceClientData(*this, _bufferData, nullptr); }

void TextureBuffer::setBufferData(BufferData* data)
{
    geometry::replaceClientData(*this, _bufferData, data);
    _modifiedCount.setAllElementsTo(~0u);
    if (!data || data->getBufferObject()) return;
    auto* buffer = new VertexBufferObject;
    buffer->setTarget(GL_TEXTURE_BUFFER);
    buffer->setUsage(GL_STREAM_DRAW);
    data->setBufferObject(buffer);
}

bool TextureBuffer::isDirty(unsigned int contextID) const
{
    return _bufferData && _bufferData->getModifiedCount() != _modifiedCount[contextID];
}

int TextureBuffer::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(TextureBuffer, other)
    // Shaders may write to a buffer, so two are not alike for having the same bytes now.
    COMPARE_StateAttribute_Parameter(_bufferData)
    COMPARE_StateAttribute_Parameter(_textureWidth)
    return compareTexture(rhs);
}

void TextureBuffer::apply(State& state) const
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    const auto refuse = [this](const char* cause) {
        warnOnce("TextureBuffer \"" + getName() + "\" is left out: " + cause);
    };
    if (!gl.glTexBuffer) return refuse("the context has no buffer textures.");
    const unsigned contextID = state.getContextID();
    GLBufferObject* buffer = _bufferData ? _bufferData->getOrCreateGLBufferObject(contextID) : nullptr;
    if (!buffer) return glBindTexture(GL_TEXTURE_BUFFER, 0);
    computeInternalFormat();
    const GLenum format = selectSizedInternalFormat(getImage());
    if (!format) return refuse("it has no internal format.");

    buffer->update(*_bufferData);
    // Pointers that follow must not be taken for offsets into a vertex buffer that is shared with this.
    if (buffer->getProfile()._target == GL_ARRAY_BUFFER) buffer->unbindBuffer();
    _modifiedCount[contextID] = _bufferData->getModifiedCount();

    TextureObject* object = getTextureObject(contextID);
    if (!object || !object->id()) object = generateAndAssignTextureObject(contextID, GL_TEXTURE_BUFFER);
    object->bind();
    if (object->_profile._internalFormat == format && _attached[contextID] == buffer->getAllocationNumber()) return;
    gl.glTexBuffer(GL_TEXTURE_BUFFER, format, buffer->getGLObjectID());
    object->setAllocated(1, format, _textureWidth, 1, 1, 0);
    _attached[contextID] = buffer->getAllocationNumber();
}

void TextureBuffer::resizeGLObjectBuffers(unsigned int maxSize)
{
    Texture::resizeGLObjectBuffers(maxSize);
    _modifiedCount.resize(maxSize);
    _attached.resize(maxSize);
    osg::resizeGLObjectBuffers(_bufferData, maxSize);
}

void TextureBuffer::releaseGLObjects(State* state) const
{
    Texture::releaseGLObjects(state);
    osg::releaseGLObjects(_bufferData, state);
}

} // namespace osg
