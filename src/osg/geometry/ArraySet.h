#pragma once

#include "PassDrawer.h"
#include "VertexArrayPool.h"
#include "VertexInputs.h"

#include <array>

namespace osg::geometry
{

using InputMask = unsigned long long;
constexpr InputMask inputBit(unsigned input) { return InputMask(1) << input; }

/// Calls visit(input) for each input in the mask, from the lowest.
template<class Visit> void forEachBit(InputMask inputs, Visit visit)
{
    for (unsigned input = 0; inputs != 0; ++input, inputs >>= 1)
        if (inputs & 1) visit(input);
}

/// The arrays of one VertexArrayState, and the buffers that they are streamed through. Its vertex array object must
/// be bound for every call that takes the state. GL_ARRAY_BUFFER is left as it was found.
class ArraySet
{
public:
    explicit ArraySet(unsigned contextID) : _contextID(contextID), _passes(contextID) {}
    ~ArraySet();
    ArraySet(const ArraySet&) = delete;
    ArraySet& operator=(const ArraySet&) = delete;

    void set(State& state, unsigned input, const Array& array, bool useBufferObject);
    /// The pointer is an offset into the bound GL_ARRAY_BUFFER, if there is one.
    void set(State& state, unsigned input, InputFormat format);
    void disable(State& state, unsigned input);
    InputMask enabled() const { return _enabled; }

    /// How many vertices can be drawn, as far as the lengths are known.
    unsigned vertexLimit(const State& state) const;

    /// Makes the inputs suit the pipeline as it is now, and copies this many vertices of client memory if need be.
    void prepare(State& state, unsigned verticesUsed);
    /// GL_ELEMENT_ARRAY_BUFFER is left as it was found.
    void draw(State& state, DrawPlanner& plan);
    /// For when legacy::needsPasses.
    void drawInPasses(State& state, const DrawPlanner& plan);

    ref_ptr<VertexArrayPool> pool; ///< set if the VertexArrayState has a vertex array object

private:
    struct Source
    {
        InputFormat format;
        unsigned count = 0;
        GLuint stream = 0;
    };

    void place(State& state, unsigned input, const InputFormat& format, unsigned count);
    void followPipeline(State& state);
    GLuint stream(State& state, unsigned input, const void* data, std::size_t size);

    unsigned _contextID;
    std::array<Source, inputCount> _sources;
    InputMask _enabled = 0;
    InputMask _copiedAtDraw = 0;
    const pipeline::VertexLayout* _layout = &pipeline::standardLayout;
    GLuint _elementStream = 0;
    std::vector<std::byte> _converted;
    PassDrawer _passes;
};

GLuint boundBuffer(GLenum binding);

} // namespace osg::geometry
