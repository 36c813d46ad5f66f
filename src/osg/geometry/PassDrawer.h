#pragma once

#include "DrawPlan.h"
#include "VertexCopies.h"
#include "osg/legacy/Edges.h"
#include "osg/legacy/RasterPasses.h"

#include <functional>

namespace osg::geometry
{

/// Draws primitives in the passes that legacy::choosePasses asks for. The vertices and indices of each kind of pass
/// are made when it is first drawn, and kept until the next reset.
class PassDrawer
{
public:
    explicit PassDrawer(unsigned contextID) : _contextID(contextID) {}
    ~PassDrawer();
    PassDrawer(const PassDrawer&) = delete;
    PassDrawer& operator=(const PassDrawer&) = delete;

    /// The plan must be in QuadStyle::Native, and must not have joined strips.
    void reset(State& state, const DrawPlanner& plan, std::vector<BoundInput> inputs);

    /// `startSet` is given the number of a primitive set before it is drawn. The bound vertex array object stays as it
    /// was, and GL_ARRAY_BUFFER does not.
    void draw(State& state, const std::function<void(unsigned)>& startSet);

private:
    /// A batch in the form that one kind of pass draws.
    struct Mesh
    {
        legacy::PrimitiveClass drawnAs;
        pipeline::Expansion expansion;
        bool flat;

        GLsizei count = 0;
        GLuint elements = 0; ///< 0 if the vertices are drawn in their order
        GLuint vertices = 0, phases = 0;
        std::vector<BoundInput> inputs = {};
    };

    /// Consecutive calls of one class of primitive.
    struct Batch
    {
        legacy::PrimitiveClass kind;
        legacy::PrimitiveModes modes;
        std::size_t firstCall, callCount;
        std::vector<legacy::Edge> edges = {}; ///< only once a mesh has been expanded
        std::vector<Mesh> meshes = {};
    };

    template<class Visit> void forEachRun(const Batch& batch, Visit visit) const;
    std::vector<legacy::Edge> edgesOf(const Batch& batch) const;
    Mesh& meshFor(State& state, Batch& batch, const legacy::Pass& pass);
    void reindex(State& state, const Batch& batch, Mesh& mesh) const;
    void expand(State& state, Batch& batch, Mesh& mesh);
    void sendStipplePhases(State& state, const Batch& batch, Mesh& mesh) const;
    std::vector<GLuint> buffers() const;

    unsigned _contextID;
    unsigned _vertexCount = 0;
    std::vector<DrawCall> _calls;
    std::vector<GLuint> _indices;
    std::vector<BoundInput> _inputs;
    std::vector<Batch> _batches;
    std::vector<Vec4f> _positions;
    std::optional<VertexCopies> _copies; ///< shared by the meshes that one draw makes
};

} // namespace osg::geometry
