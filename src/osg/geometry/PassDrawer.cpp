#include "PassDrawer.h"

#include "ArraySet.h"

#include <algorithm>
#include <numeric>

namespace osg::geometry
{
namespace
{
using legacy::PrimitiveClass;
using pipeline::Expansion;

// Where edgeEnds.glsl, edgeFacing.glsl and lineStipple.glsl read their attributes.
constexpr unsigned stipplePhaseInput = firstGenericInput + 13;
constexpr unsigned otherEndInput = firstGenericInput + 14;
constexpr unsigned innerPointInput = firstGenericInput + 15;

/// The one vertex array object that all of a State's passes point at their buffers in turn.
class PassArrays : public Referenced
{
public:
    explicit PassArrays(unsigned /*contextID*/) {}

    void bind(State& state)
    {
        if (_name) return state.bindVertexArrayObject(_name);
        _pool = state.get<VertexArrayPool>();
        _name = _pool->create(state);
    }

    void point(State& state, std::span<const BoundInput> inputs)
    {
        forEachBit(std::exchange(_enabled, 0), [&](unsigned input) { disableInput(state, input, *_layout); });
        _layout = &pipeline::currentLayout(state);
        for (const BoundInput& source : inputs)
        {
            enableInput(state, source.input, source.format, *_layout);
            _enabled |= inputBit(source.input);
        }
    }

private:
    ~PassArrays() override
    {
        if (_pool) _pool->deleteLater(_name);
    }

    ref_ptr<VertexArrayPool> _pool;
    GLuint _name = 0;
    InputMask _enabled = 0;
    const pipeline::VertexLayout* _layout = &pipeline::standardLayout;
};

template<class T> void fillBuffer(State& state, GLenum target, GLuint& buffer, const std::vector<T>& data, GLenum usage)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    if (!buffer) gl.glGenBuffers(1, &buffer);
    gl.glBindBuffer(target, buffer);
    gl.glBufferData(target, GLsizeiptr(data.size() * sizeof(T)), data.data(), usage);
}

InputFormat appendVectors(const std::vector<Vec4f>& vectors, std::vector<std::byte>& bytes)
{
    InputFormat format{4, GL_FLOAT, sizeof(Vec4f)};
    format.pointer = reinterpret_cast<const void*>(bytes.size());
    const std::span<const std::byte> data = std::as_bytes(std::span(vectors));
    bytes.insert(bytes.end(), data.begin(), data.end());
    return format;
}

/// Two triangles for each four vertices. Both end on the edge's end, which flat shading needs.
std::vector<GLuint> ribbonIndices(std::size_t edgeCount)
{
    std::vector<GLuint> indices;
    for (GLuint first = 0; first < 4 * edgeCount; first += 4)
        indices.insert(indices.end(), {first, first + 2, first + 3, first + 1, first, first + 3});
    return indices;
}

bool feedsColor(unsigned input)
{
    return input == pipeline::VertexNormal || input == pipeline::VertexColor || input == pipeline::VertexSecondaryColor;
}

} // namespace

PassDrawer::~PassDrawer()
{
    for (const GLuint buffer : buffers()) BufferObject::deleteBufferObject(_contextID, buffer);
}

std::vector<GLuint> PassDrawer::buffers() const
{
    std::vector<GLuint> names;
    for (const Batch& batch : _batches)
        for (const Mesh& mesh : batch.meshes) names.insert(names.end(), {mesh.elements, mesh.vertices, mesh.phases});
    return names;
}

void PassDrawer::reset(State& state, const DrawPlanner& plan, std::vector<BoundInput> inputs)
{
    const std::vector<GLuint> old = buffers();
    state.get<GLExtensions>()->glDeleteBuffers(GLsizei(old.size()), old.data());
    _vertexCount = plan.verticesUsed;
    _calls = plan.calls;
    _indices = plan.indices();
    _inputs = std::move(inputs);
    _positions.clear();
    _batches.clear();
    for (std::size_t i = 0; i < _calls.size(); ++i)
    {
        const DrawCall& call = _calls[i];
        const PrimitiveClass kind = legacy::classOf(call.mode);
        const bool joins = i > 0 && kind == _batches.back().kind && kind != PrimitiveClass::Other &&
                           call.instances == 0 && _calls[i - 1].instances == 0 &&
                           (call.set == _calls[i - 1].set || !plan.keepSetsApart);
        if (!joins) _batches.push_back({kind, 0, i, 0});
        _batches.back().modes |= legacy::modeBit(call.mode);
        ++_batches.back().callCount;
    }
}

/// Calls visit(call, indices) for each call.
template<class Visit> void PassDrawer::forEachRun(const Batch& batch, Visit visit) const
{
    std::vector<GLuint> consecutive;
    for (const DrawCall& call : std::span(_calls).subspan(batch.firstCall, batch.callCount))
    {
        consecutive.resize(call.indexed ? 0 : call.count);
        std::iota(consecutive.begin(), consecutive.end(), call.first);
        visit(call, call.indexed ? std::span(_indices).subspan(call.first, call.count) : consecutive);
    }
}

std::vector<legacy::Edge> PassDrawer::edgesOf(const Batch& batch) const
{
    std::vector<legacy::Edge> edges;
    forEachRun(batch,
               [&](const DrawCall& call, std::span<const GLuint> run) { legacy::appendEdges(call.mode, run, edges); });
    return edges;
}

PassDrawer::Mesh& PassDrawer::meshFor(State& state, Batch& batch, const legacy::Pass& pass)
{
    const bool flat = state.getFixedFunctionState().shading().flat;
    for (Mesh& mesh : batch.meshes)
        if (mesh.drawnAs == pass.drawnAs && mesh.expansion == pass.raster.expansion && mesh.flat == flat) return mesh;

    Mesh& mesh = batch.meshes.emplace_back(Mesh{pass.drawnAs, pass.raster.expansion, flat});
    if (mesh.expansion == Expansion::None)
        reindex(state, batch, mesh);
    else
        expand(state, batch, mesh);
    return mesh;
}

void PassDrawer::reindex(State& state, const Batch& batch, Mesh& mesh) const
{
    std::vector<GLuint> indices;
    if (mesh.drawnAs == batch.kind)
        forEachRun(batch, [&](const DrawCall& call, std::span<const GLuint> run) {
            legacy::appendAsList(call.mode, run, mesh.flat || call.indexed, indices);
        });
    else
        for (const legacy::Edge& edge : edgesOf(batch))
        {
            indices.push_back(edge.start);
            if (mesh.drawnAs == PrimitiveClass::Lines) indices.push_back(edge.end);
        }
    mesh.count = GLsizei(indices.size());
    mesh.inputs = _inputs;
    fillBuffer(state, GL_ELEMENT_ARRAY_BUFFER, mesh.elements, indices, GL_STATIC_DRAW);
}

/// Gives each edge vertices of its own, which also know where its other end is and where its polygon lies.
void PassDrawer::expand(State& state, Batch& batch, Mesh& mesh)
{
    if (!_copies) _copies.emplace(state, _inputs, _vertexCount);
    if (_positions.empty()) _positions = _copies->positions();
    if (batch.edges.empty()) batch.edges = edgesOf(batch);
    const bool ofPolygons = batch.kind == PrimitiveClass::Triangles;
    const std::vector<Vec4f> inner = ofPolygons ? legacy::innerPoints(batch.edges, _positions) : std::vector<Vec4f>();

    const auto perEdge = unsigned(mesh.expansion);
    std::vector<std::uint32_t> own, provoking;
    std::vector<Vec4f> otherEnds, innerPoints;
    for (std::size_t i = 0; i < batch.edges.size() * perEdge; ++i)
    {
        const legacy::Edge& edge = batch.edges[i / perEdge];
        const bool atStart = 2 * (i % perEdge) < perEdge;
        own.push_back(atStart ? edge.start : edge.end);
        provoking.push_back(edge.provoking);
        otherEnds.push_back(_positions[atStart ? edge.end : edge.start]);
        if (ofPolygons) innerPoints.push_back(inner[i / perEdge]);
    }

    std::vector<std::byte> bytes;
    state.get<GLExtensions>()->glGenBuffers(1, &mesh.vertices);
    const auto addInput = [&](unsigned input, InputFormat format) {
        format.buffer = mesh.vertices;
        mesh.inputs.push_back({input, format});
    };
    for (std::size_t i = 0; i < _inputs.size(); ++i)
    {
        const unsigned input = _inputs[i].input;
        if (divisorOf(state, input))
            mesh.inputs.push_back(_inputs[i]);
        else
            addInput(input, _copies->gather(i, mesh.flat && feedsColor(input) ? provoking : own, bytes));
    }
    addInput(otherEndInput, appendVectors(otherEnds, bytes));
    if (ofPolygons) addInput(innerPointInput, appendVectors(innerPoints, bytes));
    fillBuffer(state, GL_ARRAY_BUFFER, mesh.vertices, bytes, GL_STATIC_DRAW);

    mesh.count = GLsizei(own.size());
    if (mesh.expansion != Expansion::Ribbons) return;
    mesh.count = GLsizei(6 * batch.edges.size());
    fillBuffer(state, GL_ELEMENT_ARRAY_BUFFER, mesh.elements, ribbonIndices(batch.edges.size()), GL_STATIC_DRAW);
}

/// The pattern runs on along a strip, so where it stands at each edge depends on the view.
void PassDrawer::sendStipplePhases(State& state, const Batch& batch, Mesh& mesh) const
{
    const bool isNew = mesh.phases == 0;
    if (!isNew && batch.modes == legacy::modeBit(GL_LINES)) return;

    const pipeline::FixedFunctionState& fixed = state.getFixedFunctionState();
    const Vec4f& viewport = fixed.rasterPass().viewport;
    std::vector<float> phases;
    for (const float phase :
         legacy::stipplePhases(batch.edges, _positions, state.getModelViewMatrix() * state.getProjectionMatrix(),
                               Vec2f(viewport.z(), viewport.w()), 16.0f * float(fixed.line().stippleFactor)))
        phases.insert(phases.end(), std::size_t(mesh.expansion), phase);
    fillBuffer(state, GL_ARRAY_BUFFER, mesh.phases, phases, GL_STREAM_DRAW);
    if (isNew) mesh.inputs.push_back({stipplePhaseInput, {1, GL_FLOAT, sizeof(float), false, false, mesh.phases}});
}

void PassDrawer::draw(State& state, const std::function<void(unsigned)>& startSet)
{
    const GLuint outerArrays = state.getCurrentVertexArrayObject();
    PassArrays& arrays = *state.get<PassArrays>();
    arrays.bind(state);
    for (Batch& batch : _batches)
    {
        const DrawCall& call = _calls[batch.firstCall];
        startSet(call.set);
        for (const legacy::Pass& pass : legacy::choosePasses(state, batch.kind, batch.modes))
        {
            Mesh& mesh = meshFor(state, batch, pass);
            if (mesh.count == 0) continue;
            const legacy::PassScope scope(state, pass.raster);
            if (state.getFixedFunctionState().stipplesEdges()) sendStipplePhases(state, batch, mesh);
            arrays.point(state, mesh.inputs);
            state.get<GLExtensions>()->glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.elements);

            const GLenum mode = std::array<GLenum, 4>{GL_POINTS, GL_LINES, GL_TRIANGLES, call.mode}[int(pass.drawnAs)];
            issue(state, {mode, 0, mesh.count, call.instances, call.set, mesh.elements != 0}, GL_UNSIGNED_INT);
        }
    }
    _copies.reset();
    state.bindVertexArrayObject(outerArrays);
}

} // namespace osg::geometry
