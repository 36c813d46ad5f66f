#pragma once

#include "osg/pipeline/VertexLayout.h"

#include <osg/Geometry>

#include <string>
#include <vector>

namespace osg::geometry
{

// An input is a pipeline::VertexSlot, or firstGenericInput plus the index of a generic attribute.
constexpr unsigned firstGenericInput = pipeline::VertexSlotCount;
constexpr unsigned inputCount = firstGenericInput + 32;
constexpr bool isGeneric(unsigned input) { return input >= firstGenericInput; }
constexpr unsigned locationOf(unsigned input) { return isGeneric(input) ? input - firstGenericInput : input; }
constexpr unsigned locationIn(const pipeline::VertexLayout& layout, unsigned input)
{
    return isGeneric(input) ? locationOf(input) : layout.locations[input];
}

/// These return inputCount, after a warning, if the context has no such input.
unsigned texCoordInput(unsigned unit);
unsigned genericInput(unsigned index);

/// The arguments of glVertexAttribPointer and its kin.
struct InputFormat
{
    GLint size = 0;
    GLenum type = 0;
    GLsizei stride = 0; ///< never 0
    bool normalized = false;
    bool preserveType = false;
    GLuint buffer = 0;
    const void* pointer = nullptr;
};

unsigned sizeOfComponent(GLenum type);

/// With no buffer or pointer yet.
InputFormat formatOf(unsigned input, const Array& array);

/// Whether some profile could not read the array as this input.
bool needsConversion(unsigned input, const Array& array);

/// Appends `count` elements, converted if need be; beyond the array's end its last element repeats. The array must
/// not be empty. The format's pointer is their offset.
InputFormat appendElements(unsigned input, const Array& array, unsigned count, std::vector<std::byte>& bytes);

/// Brings the array's BufferObject up to date. Null if it has none that vertices can be read from.
GLBufferObject* uploadToOwnBuffer(const Array& array, unsigned contextID);

/// These act on the bound vertex array object. Enabling binds the format's buffer, and sets the divisor.
void enableInput(State& state, unsigned input, const InputFormat& format, const pipeline::VertexLayout& layout);
void disableInput(State& state, unsigned input, const pipeline::VertexLayout& layout);

/// The divisor that the state's VertexAttribDivisor gives the input, or 0.
unsigned divisorOf(const State& state, unsigned input);

/// Makes an element the input's current value. Does nothing if the array has no such element.
void sendCurrentValue(State& state, unsigned input, const Array& array, unsigned index);

/// The vertex array, or else generic attribute 0. May be null.
const Array* positionsOf(const Geometry& geometry);

/// For messages: the class and name, or those of the nearest ancestor that has a name.
std::string describe(const Drawable& drawable);

/// Calls visit(input, array, binding) for each array that is set.
template<class Visit> void forEachInput(const Geometry& geometry, Visit visit)
{
    const auto bound = [&](unsigned input, const Array* array) {
        if (array && input < inputCount) visit(input, *array, array->getBinding());
    };
    const auto perVertex = [&](unsigned input, const Array* array) {
        if (array && input < inputCount) visit(input, *array, Array::BIND_PER_VERTEX);
    };
    perVertex(pipeline::VertexPosition, geometry.getVertexArray());
    bound(pipeline::VertexNormal, geometry.getNormalArray());
    bound(pipeline::VertexColor, geometry.getColorArray());
    bound(pipeline::VertexSecondaryColor, geometry.getSecondaryColorArray());
    bound(pipeline::VertexFogCoord, geometry.getFogCoordArray());
    for (unsigned unit = 0; unit < geometry.getNumTexCoordArrays(); ++unit)
        if (const Array* array = geometry.getTexCoordArray(unit)) perVertex(texCoordInput(unit), array);
    for (unsigned index = 0; index < geometry.getNumVertexAttribArrays(); ++index)
        if (const Array* array = geometry.getVertexAttribArray(index)) bound(genericInput(index), array);
}

} // namespace osg::geometry
