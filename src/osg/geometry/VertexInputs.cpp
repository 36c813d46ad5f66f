#include "VertexInputs.h"

#include "ArrayReading.h"
#include "osg/util/WarnOnce.h"

#include <osg/State>
#include <osg/VertexAttribDivisor>

#include <algorithm>
#include <cstring>

namespace osg::geometry
{
namespace
{

bool isColorInput(unsigned input) { return input == pipeline::VertexColor || input == pipeline::VertexSecondaryColor; }

bool readsNormalized(unsigned input, const Array& array)
{
    return array.getNormalize() || input == pipeline::VertexNormal || isColorInput(input);
}

/// Selects the client texture unit too.
GLenum selectClientState(State& state, unsigned input)
{
    switch (input)
    {
    case pipeline::VertexPosition: return GL_VERTEX_ARRAY;
    case pipeline::VertexNormal: return GL_NORMAL_ARRAY;
    case pipeline::VertexColor: return GL_COLOR_ARRAY;
    case pipeline::VertexSecondaryColor: return GL_SECONDARY_COLOR_ARRAY;
    case pipeline::VertexFogCoord: return GL_FOG_COORD_ARRAY;
    default: state.setClientActiveTextureUnit(input - pipeline::VertexTexCoord0); return GL_TEXTURE_COORD_ARRAY;
    }
}

void enableConventional(State& state, const GLExtensions& gl, unsigned input, const InputFormat& f)
{
    glEnableClientState(selectClientState(state, input));
    switch (input)
    {
    case pipeline::VertexPosition: return glVertexPointer(f.size, f.type, f.stride, f.pointer);
    case pipeline::VertexNormal: return glNormalPointer(f.type, f.stride, f.pointer);
    case pipeline::VertexColor: return glColorPointer(f.size, f.type, f.stride, f.pointer);
    case pipeline::VertexSecondaryColor: return gl.glSecondaryColorPointer(3, f.type, f.stride, f.pointer);
    case pipeline::VertexFogCoord: return gl.glFogCoordPointer(f.type, f.stride, f.pointer);
    default: return glTexCoordPointer(f.size, f.type, f.stride, f.pointer);
    }
}

void enableGeneric(const GLExtensions& gl, GLuint location, const InputFormat& f)
{
    gl.glEnableVertexAttribArray(location);
    if (f.preserveType && f.type == GL_DOUBLE && gl.isGpuShaderFp64Supported && gl.glVertexAttribLPointer)
        gl.glVertexAttribLPointer(location, f.size, f.type, f.stride, f.pointer);
    else if (f.preserveType && f.type != GL_DOUBLE && f.type != GL_FLOAT && gl.glVertexAttribIPointer)
        gl.glVertexAttribIPointer(location, f.size, f.type, f.stride, f.pointer);
    else
        gl.glVertexAttribPointer(location, f.size, f.type, f.normalized, f.stride, f.pointer);
}

unsigned refuseInput(const char* what, unsigned number)
{
    warnOnce(std::string("The array for ") + what + " " + std::to_string(number) +
             " is ignored: OpenGL has no such input.");
    return inputCount;
}

} // namespace

unsigned texCoordInput(unsigned unit)
{
    return unit < pipeline::maxTextureUnits ? pipeline::VertexTexCoord0 + unit : refuseInput("texture unit", unit);
}

unsigned genericInput(unsigned index)
{
    return index < inputCount - firstGenericInput ? firstGenericInput + index : refuseInput("vertex attribute", index);
}

unsigned sizeOfComponent(GLenum type)
{
    switch (type)
    {
    case GL_BYTE:
    case GL_UNSIGNED_BYTE: return 1;
    case GL_SHORT:
    case GL_UNSIGNED_SHORT:
    case GL_HALF_FLOAT: return 2;
    case GL_DOUBLE:
    case GL_INT64_ARB:
    case GL_UNSIGNED_INT64_ARB: return 8;
    default: return 4;
    }
}

InputFormat formatOf(unsigned input, const Array& array)
{
    return {array.getDataSize(), array.getDataType(), GLsizei(array.getElementSize()), readsNormalized(input, array),
            isGeneric(input) && array.getPreserveDataType()};
}

bool needsConversion(unsigned input, const Array& array)
{
    const GLenum type = array.getDataType();
    const GLint size = array.getDataSize();
    if (size < 1 || size > 4) return true;
    if (sizeOfComponent(type) == 8) return !(type == GL_DOUBLE && isGeneric(input) && array.getPreserveDataType());
    if (isGeneric(input)) return false;

    // What glVertexPointer and its kin accept.
    if (isColorInput(input)) return size < 3;
    if (input == pipeline::VertexFogCoord) return type != GL_FLOAT;
    const bool wideAndSigned = type == GL_FLOAT || type == GL_INT || type == GL_SHORT;
    if (input == pipeline::VertexNormal) return size < 3 || !(wideAndSigned || type == GL_BYTE);
    return !wideAndSigned || (type != GL_FLOAT && array.getNormalize()) ||
           (input == pipeline::VertexPosition && size < 2);
}

InputFormat appendElements(unsigned input, const Array& array, unsigned count, std::vector<std::byte>& bytes)
{
    const bool convert = needsConversion(input, array);
    InputFormat format = convert ? InputFormat{4, GL_FLOAT, sizeof(Vec4f)} : formatOf(input, array);
    const std::size_t offset = (bytes.size() + 7) / 8 * 8;
    format.pointer = reinterpret_cast<const void*>(offset);
    bytes.resize(offset + std::size_t(count) * format.stride);

    const auto element = [&](unsigned index) { return bytes.data() + offset + std::size_t(index) * format.stride; };
    const unsigned present = std::min(count, array.getNumElements());
    if (!convert) std::memcpy(element(0), array.getDataPointer(), std::size_t(present) * format.stride);
    for (unsigned i = 0; convert && i < present; ++i)
        std::memcpy(element(i), readAsVec4(array, i, readsNormalized(input, array)).ptr(), sizeof(Vec4f));
    for (unsigned i = present; i < count; ++i) std::memcpy(element(i), element(present - 1), format.stride);
    return format;
}

GLBufferObject* uploadToOwnBuffer(const Array& array, unsigned contextID)
{
    const BufferObject* owner = array.getBufferObject();
    if (!owner || owner->getBufferData(array.getBufferIndex()) != &array) return nullptr;
    // Uploading would bind it to whichever vertex array object is bound.
    if (owner->getTarget() == GL_ELEMENT_ARRAY_BUFFER) return nullptr;

    GLBufferObject* buffer = owner->getOrCreateGLBufferObject(contextID);
    buffer->update(array);
    return buffer;
}

void enableInput(State& state, unsigned input, const InputFormat& format, const pipeline::VertexLayout& layout)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    gl.glBindBuffer(GL_ARRAY_BUFFER, format.buffer);
    if (layout.conventional && !isGeneric(input)) return enableConventional(state, gl, input, format);
    const unsigned location = locationIn(layout, input);
    if (location == pipeline::VertexLayout::nowhere) return;
    enableGeneric(gl, location, format);
    if (gl.glVertexAttribDivisor) gl.glVertexAttribDivisor(location, divisorOf(state, input));
}

void disableInput(State& state, unsigned input, const pipeline::VertexLayout& layout)
{
    if (layout.conventional && !isGeneric(input))
        glDisableClientState(selectClientState(state, input));
    else if (const unsigned location = locationIn(layout, input); location != pipeline::VertexLayout::nowhere)
        state.get<GLExtensions>()->glDisableVertexAttribArray(location);
}

unsigned divisorOf(const State& state, unsigned input)
{
    if (!isGeneric(input)) return 0;
    const StateAttribute* applied =
        state.getLastAppliedAttribute(StateAttribute::VERTEX_ATTRIB_DIVISOR, locationOf(input));
    return applied ? static_cast<const VertexAttribDivisor*>(applied)->getDivisor() : 0;
}

void sendCurrentValue(State& state, unsigned input, const Array& array, unsigned index)
{
    if (index >= array.getNumElements()) return;
    const Vec4f value = readAsVec4(array, index, readsNormalized(input, array));
    // State remembers the values at the slots' locations, so it has to hear of generic ones there too.
    const unsigned slot = isGeneric(input) ? pipeline::currentLayout(state).slotAt(locationOf(input)) : input;
    if (slot < pipeline::VertexSlotCount)
        state.setCurrentVertexValue(slot, value);
    else
        state.get<GLExtensions>()->glVertexAttrib4fv(locationOf(input), value.ptr());
}

const Array* positionsOf(const Geometry& geometry)
{
    return geometry.getVertexArray() ? geometry.getVertexArray() : geometry.getVertexAttribArray(0);
}

std::string describe(const Drawable& drawable)
{
    const auto quoted = [](const Node& node) { return node.className() + (" \"" + node.getName() + '"'); };
    if (!drawable.getName().empty()) return quoted(drawable);

    std::string unnamed = std::string("An unnamed ") + drawable.className();
    for (const Node* node = &drawable; node->getNumParents() > 0;)
    {
        node = node->getParent(0);
        if (!node->getName().empty()) return unnamed + " under " + quoted(*node);
    }
    return unnamed;
}

} // namespace osg::geometry
