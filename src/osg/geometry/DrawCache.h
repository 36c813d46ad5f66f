#pragma once

#include "PassDrawer.h"
#include "VertexArrayPool.h"
#include "VertexInputs.h"

#include <array>
#include <memory>

namespace osg::geometry
{

/// Whether a Geometry has promised neither dirty() nor dirtyGLObjects() after its edits.
inline bool isReadForEveryDraw(const Geometry& geometry)
{
    return !geometry.getUseDisplayList() && !geometry.getUseVertexBufferObjects();
}

/// What one context needs to draw a Geometry again: a vertex array object, an element buffer and a list of calls, all
/// checked against the arrays. Arrays are read from their BufferObjects unless they have to be converted or padded.
class DrawCache : public Referenced
{
public:
    explicit DrawCache(unsigned contextID) : _contextID(contextID) {}

    /// Has the next draw read everything again.
    void invalidate() { _invalid = true; }

    /// Uploads the arrays, if they have changed.
    void update(State& state, const Geometry& geometry);

    /// Returns false, having drawn nothing, if a primitive set is of an application's class and must draw itself.
    bool draw(State& state, const Geometry& geometry);

private:
    /// All that can be seen of an array or primitive set without reading its elements.
    struct Stamp
    {
        const BufferData* data = nullptr;
        unsigned modifiedCount = 0;
        unsigned count = 0;
        unsigned input = 0;
        unsigned divisor = 0;
        GLuint buffer = 0;
        unsigned allocation = 0;
        GLsizeiptr offset = 0;

        bool operator==(const Stamp&) const = default;
    };

    struct Input
    {
        unsigned input;
        const Array* array;
        unsigned divisor = 0;
        InputFormat format = {};
    };

    struct Plan
    {
        std::vector<DrawCall> calls;
        GLuint elements = 0;
        GLenum indexType = 0;
        bool valid = false;
    };

    /// Each State, and each way of passing arrays, needs an object of its own.
    struct VertexArray
    {
        const State* state = nullptr;
        const pipeline::VertexLayout* layout = nullptr;
        bool valid = false;
        GLuint name = 0;
        GLuint elements = 0;
        unsigned long long enabled = 0;
        ref_ptr<VertexArrayPool> pool;
    };

    ~DrawCache() override;

    bool restampArrays(State& state, const Geometry& geometry);
    bool restampSets(const Geometry& geometry);
    void buildInputs(State& state, const Geometry& geometry);
    void inspectSets(const Geometry& geometry);
    DrawPlanner& planSets(State& state, const Geometry& geometry, QuadStyle style, bool mayJoinStrips) const;
    void drawInPasses(State& state, const Geometry& geometry);
    void buildPlan(State& state, const Geometry& geometry, QuadStyle style, Plan& plan);
    void reportProblems(const Geometry& geometry, const DrawPlanner& planner) const;
    VertexArray& bindVertexArray(State& state);
    void pointInputs(State& state, VertexArray& vertexArray) const;

    unsigned _contextID;
    unsigned _editCount = 0;
    bool _invalid = true;
    bool _checkEveryDraw = false; ///< some changes that matter do not raise the edit count
    bool _hasRemovedModes = false;
    bool _hasForeignSets = false;
    bool _hasPositions = false;
    legacy::PrimitiveModes _modes = 0;
    unsigned _vertexCount = 0;
    std::vector<VertexArray> _vertexArrays;
    std::vector<Input> _overall, _perSet;
    std::array<Plan, std::size_t(QuadStyle::Count)> _plans;

    std::vector<Input> _perVertex;
    std::vector<Stamp> _arrayStamps, _setStamps;
    GLuint _copies = 0; ///< holds the arrays that cannot be read from a BufferObject
    std::unique_ptr<PassDrawer> _passes;
    bool _passesValid = false;
};

} // namespace osg::geometry
