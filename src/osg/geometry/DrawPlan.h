#pragma once

#include <osg/PrimitiveAssembly>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace osg::geometry
{

/// How quads, quad strips and polygons are drawn.
enum class QuadStyle : std::uint8_t
{
    Smooth,
    Flat,
    Native, ///< as they are, so that a wireframe shows no diagonals; for compatibility contexts and PassDrawer
    Count
};

QuadStyle quadStyleFor(const State& state);

struct DrawCall
{
    GLenum mode;
    GLuint first; ///< a vertex, or a position in the element buffer
    GLsizei count;
    GLsizei instances;
    unsigned set; ///< the index of the primitive set
    bool indexed;
};

/// Prepares the pipeline and makes the OpenGL call.
void issue(State& state, const DrawCall& call, GLenum indexType);

/// Turns draw calls, shown to it as a functor, into fewer calls that every profile accepts and that stay within the
/// vertex arrays.
class DrawPlanner : public detail::IndexFunctorBase<DrawPlanner>
{
public:
    /// The calling thread's planner, emptied. Its memory is kept from one plan to the next.
    static DrawPlanner& start(State& state, QuadStyle style, unsigned vertexCount);

    // These describe the calls that follow.
    unsigned set = 0;
    GLsizei instances = 0;
    bool joinStrips = false; ///< triangle strips and fans become lists, which can be merged
    bool keepSetsApart = false;

    std::vector<DrawCall> calls;
    unsigned verticesUsed = 0; ///< one more than the highest index that is drawn
    bool droppedSome = false;

    /// Binds the buffer, which is made if it is 0, and fills it with the calls' indices. Returns their type.
    GLenum uploadIndices(GLuint& buffer, GLenum usage);
    const std::vector<GLuint>& indices() const { return _indices; }
    bool hasIndices() const { return !_indices.empty(); }

    void assemble(GLenum mode, GLsizei count, detail::ConsecutiveIndices at);
    template<class Index> void assemble(GLenum mode, GLsizei count, const Index* indices)
    {
        _run.assign(indices, indices + count);
        addElements(mode, Index(~0u));
    }

private:
    bool becomesList(GLenum mode) const;
    std::optional<GLuint> restartIndex(GLuint largestOfType) const;
    void addElements(GLenum mode, GLuint largestOfType);
    void addRun(GLenum mode, std::span<const GLuint> run, bool flat);
    void addCall(GLenum mode, GLuint first, GLsizei count, bool indexed);

    State* _state = nullptr;
    QuadStyle _style = QuadStyle::Smooth;
    unsigned _vertexCount = 0;
    std::vector<GLuint> _indices, _run;
    std::vector<GLushort> _shortIndices;
};

} // namespace osg::geometry
