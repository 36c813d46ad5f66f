#pragma once

#include "VertexInputs.h"

#include <span>

namespace osg::geometry
{

/// An enabled input, as OpenGL reads it.
struct BoundInput
{
    unsigned input;
    InputFormat format;
    const Array* array = nullptr; ///< what the buffer was filled from, if that is known
};

/// The elements of the inputs in main memory, from which vertices can be put together in another order.
class VertexCopies
{
public:
    /// Inputs with no array are read back from their buffers.
    VertexCopies(State& state, std::span<const BoundInput> inputs, unsigned vertexCount);

    /// All zero if no input holds positions.
    std::vector<Vec4f> positions() const;

    /// Appends the elements of these vertices for the input at this place in the list. The format's pointer is their
    /// offset.
    InputFormat gather(std::size_t place, std::span<const std::uint32_t> vertices, std::vector<std::byte>& bytes) const;

private:
    struct Copy
    {
        unsigned input;
        InputFormat format;
        std::vector<std::byte> bytes;
    };

    unsigned _vertexCount;
    std::vector<Copy> _copies;
};

} // namespace osg::geometry
