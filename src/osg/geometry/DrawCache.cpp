#include "DrawCache.h"

#include "ArraySet.h"
#include "IndexRange.h"
#include "osg/legacy/PrimitiveConversion.h"
#include "osg/util/WarnOnce.h"

#include <osg/Program>
#include <osg/State>

#include <utility>

namespace osg::geometry
{
namespace
{

/// Overwrites a list, and notices whether that changes it.
template<class T> class ListRewriter
{
public:
    explicit ListRewriter(std::vector<T>& list) : _list(list) {}

    void add(const T& item)
    {
        _changed |= _next == _list.size() || !(_list[_next] == item);
        if (_next == _list.size()) _list.emplace_back();
        _list[_next++] = item;
    }

    bool finish()
    {
        _changed |= _next != _list.size();
        _list.resize(_next);
        return _changed;
    }

private:
    std::vector<T>& _list;
    std::size_t _next = 0;
    bool _changed = false;
};

bool isLibrarySet(const PrimitiveSet& set)
{
    const std::type_info& type = typeid(set);
    return type == typeid(DrawArrays) || type == typeid(DrawElementsUShort) || type == typeid(DrawElementsUInt) ||
           type == typeid(DrawElementsUByte) || type == typeid(DrawArrayLengths) || type == typeid(MultiDrawArrays);
}

bool hasSeveralRuns(const PrimitiveSet& set)
{
    return set.getType() == PrimitiveSet::DrawArrayLengthsPrimitiveType ||
           set.getType() == PrimitiveSet::MultiDrawArraysPrimitiveType;
}

/// Only an application's own program can make vertices with no array of positions.
bool hasApplicationProgram(const State& state)
{
    const auto* program = static_cast<const Program*>(state.getLastAppliedAttribute(StateAttribute::PROGRAM));
    return program && program->getNumShaders() > 0;
}

unsigned countVertices(const State& state, const Geometry& geometry)
{
    if (const Array* positions = positionsOf(geometry)) return positions->getNumElements();
    unsigned count = unlimitedVertices;
    forEachInput(geometry, [&](unsigned input, const Array& array, Array::Binding binding) {
        if (binding == Array::BIND_PER_VERTEX && !divisorOf(state, input))
            count = std::min(count, array.getNumElements());
    });
    return count;
}

std::string nameOfInput(unsigned input)
{
    if (isGeneric(input)) return "values of vertex attribute " + std::to_string(locationOf(input));
    switch (input)
    {
    case pipeline::VertexNormal: return "normals";
    case pipeline::VertexColor: return "colours";
    case pipeline::VertexSecondaryColor: return "secondary colours";
    case pipeline::VertexFogCoord: return "fog coordinates";
    default: return "texture coordinates on unit " + std::to_string(input - pipeline::VertexTexCoord0);
    }
}

} // namespace

DrawCache::~DrawCache()
{
    for (const VertexArray& vertexArray : _vertexArrays) vertexArray.pool->deleteLater(vertexArray.name);
    for (const Plan& plan : _plans) BufferObject::deleteBufferObject(_contextID, plan.elements);
    BufferObject::deleteBufferObject(_contextID, _copies);
}

void DrawCache::update(State& state, const Geometry& geometry)
{
    const unsigned editCount = BufferData::getEditCount();
    if (!_invalid && !_checkEveryDraw && editCount == _editCount) return;
    _editCount = editCount;

    const bool readAll = std::exchange(_invalid, false) || isReadForEveryDraw(geometry);
    const bool arraysChanged = restampArrays(state, geometry);
    bool plansChanged = restampSets(geometry) || readAll;
    if (arraysChanged || readAll)
    {
        const auto shape = [this] { return std::pair(_vertexCount, _perSet.empty()); };
        const auto before = shape();
        buildInputs(state, geometry);
        plansChanged |= shape() != before;
        // Plans are limited by the lengths of per-instance arrays too.
        for (const Input& input : _perVertex) plansChanged |= isGeneric(input.input);
        state.get<GLExtensions>()->glBindBuffer(GL_ARRAY_BUFFER, 0);
    }
    if (arraysChanged || plansChanged) _passesValid = false;
    if (!plansChanged) return;
    inspectSets(geometry);
    for (Plan& plan : _plans) plan.valid = false;
}

bool DrawCache::restampArrays(State& state, const Geometry& geometry)
{
    ListRewriter stamps(_arrayStamps);

    forEachInput(geometry, [&](unsigned input, const Array& array, Array::Binding binding) {
        Stamp stamp{&array, array.getModifiedCount(), array.getNumElements(), input, divisorOf(state, input)};
        const bool fromBufferObject =
            binding == Array::BIND_PER_VERTEX && !isReadForEveryDraw(geometry) && !needsConversion(input, array);
        if (GLBufferObject* buffer = fromBufferObject ? uploadToOwnBuffer(array, _contextID) : nullptr)
        {
            stamp.allocation = buffer->getAllocationNumber();
            stamp.buffer = buffer->getGLObjectID();
            stamp.offset = buffer->getOffset(array.getBufferIndex());
        }
        stamps.add(stamp);
    });
    return stamps.finish();
}

bool DrawCache::restampSets(const Geometry& geometry)
{
    ListRewriter stamps(_setStamps);
    for (const ref_ptr<PrimitiveSet>& set : geometry.getPrimitiveSetList())
        stamps.add(set ? Stamp{set.get(), set->getModifiedCount(), set->getNumIndices()} : Stamp());
    return stamps.finish();
}

void DrawCache::buildInputs(State& state, const Geometry& geometry)
{
    _hasPositions = positionsOf(geometry);
    _vertexCount = countVertices(state, geometry);
    _perVertex.clear();
    _overall.clear();
    _perSet.clear();
    for (VertexArray& vertexArray : _vertexArrays) vertexArray.valid = false;

    const GLExtensions& gl = *state.get<GLExtensions>();
    thread_local std::vector<std::byte> copies;
    copies.clear();
    const Stamp* next = _arrayStamps.data();
    forEachInput(geometry, [&](unsigned input, const Array& array, Array::Binding binding) {
        const Stamp& stamp = *next++;
        if (binding == Array::BIND_OVERALL) _overall.push_back({input, &array});
        if (binding == Array::BIND_PER_PRIMITIVE_SET) _perSet.push_back({input, &array});
        if (binding != Array::BIND_PER_VERTEX || stamp.count == 0 || _vertexCount == 0) return;

        const unsigned needed = stamp.divisor ? stamp.count : _vertexCount;
        const bool copied = !stamp.buffer || stamp.count < needed;
        if (copied && !_copies) gl.glGenBuffers(1, &_copies);
        InputFormat format = copied ? appendElements(input, array, needed, copies) : formatOf(input, array);
        format.buffer = copied ? _copies : stamp.buffer;
        if (!copied) format.pointer = reinterpret_cast<const void*>(stamp.offset);
        _perVertex.push_back({input, &array, stamp.divisor, format});
    });
    if (copies.empty()) return;
    gl.glBindBuffer(GL_ARRAY_BUFFER, _copies);
    gl.glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(copies.size()), copies.data(),
                    isReadForEveryDraw(geometry) ? GL_STREAM_DRAW : GL_STATIC_DRAW);
}

void DrawCache::inspectSets(const Geometry& geometry)
{
    _checkEveryDraw = isReadForEveryDraw(geometry) || geometry.getNumVertexAttribArrays() > 0;
    _hasRemovedModes = _hasForeignSets = false;
    _modes = 0;
    for (const ref_ptr<PrimitiveSet>& set : geometry.getPrimitiveSetList())
    {
        if (!set) continue;
        _hasRemovedModes |= legacy::isRemovedMode(set->getMode());
        _modes |= legacy::modeBit(set->getMode());
        _hasForeignSets |= !isLibrarySet(*set);
        // Lengths are in no buffer, so applications edit them without dirty().
        _checkEveryDraw |= hasSeveralRuns(*set) && geometry.getUseVertexBufferObjects();
    }
}

DrawPlanner& DrawCache::planSets(State& state, const Geometry& geometry, QuadStyle style, bool mayJoinStrips) const
{
    std::int64_t instanceLimit = std::numeric_limits<GLsizei>::max();
    for (const Input& input : _perVertex)
        if (input.divisor)
            instanceLimit = std::min(instanceLimit, std::int64_t(input.array->getNumElements()) * input.divisor);

    DrawPlanner& planner = DrawPlanner::start(state, style, _vertexCount);
    planner.keepSetsApart = !_perSet.empty();
    for (; planner.set < geometry.getNumPrimitiveSets(); ++planner.set)
    {
        const PrimitiveSet* set = geometry.getPrimitiveSet(planner.set);
        if (!set) continue;
        planner.instances = GLsizei(std::clamp<std::int64_t>(set->getNumInstances(), 0, instanceLimit));
        planner.joinStrips = mayJoinStrips && (hasSeveralRuns(*set) || geometry.getNumPrimitiveSets() > 1);
        set->accept(planner);
    }
    reportProblems(geometry, planner);
    return planner;
}

void DrawCache::drawInPasses(State& state, const Geometry& geometry)
{
    if (!_passes) _passes = std::make_unique<PassDrawer>(_contextID);
    if (!std::exchange(_passesValid, true))
    {
        std::vector<BoundInput> inputs;
        inputs.reserve(_perVertex.size());
        for (const Input& input : _perVertex) inputs.push_back({input.input, input.format, input.array});
        _passes->reset(state, planSets(state, geometry, QuadStyle::Native, false), std::move(inputs));
    }
    _passes->draw(state, [&](unsigned set) {
        for (const Input& input : _perSet) sendCurrentValue(state, input.input, *input.array, set);
    });
    state.get<GLExtensions>()->glBindBuffer(GL_ARRAY_BUFFER, 0);
}

void DrawCache::buildPlan(State& state, const Geometry& geometry, QuadStyle style, Plan& plan)
{
    DrawPlanner& planner = planSets(state, geometry, style, true);
    plan.calls = planner.calls;
    if (planner.hasIndices())
        plan.indexType =
            planner.uploadIndices(plan.elements, isReadForEveryDraw(geometry) ? GL_STREAM_DRAW : GL_STATIC_DRAW);
    plan.valid = true;
}

void DrawCache::reportProblems(const Geometry& geometry, const DrawPlanner& planner) const
{
    if (planner.droppedSome && _vertexCount > 0)
        warnOnce(describe(geometry) + " has primitives with an index beyond its " + std::to_string(_vertexCount) +
                 " vertices, or with an unknown mode. They are left out.");
    for (const Input& input : _perVertex)
        if (!input.divisor && input.array->getNumElements() < planner.verticesUsed)
            warnOnce(describe(geometry) + " has fewer " + nameOfInput(input.input) +
                     " than the vertices that it draws. The last is repeated.");
}

DrawCache::VertexArray& DrawCache::bindVertexArray(State& state)
{
    const pipeline::VertexLayout* layout = &pipeline::currentLayout(state);
    for (VertexArray& candidate : _vertexArrays)
    {
        if (candidate.state != &state || candidate.layout != layout || candidate.pool->isRetired()) continue;
        state.bindVertexArrayObject(candidate.name);
        return candidate;
    }
    std::erase_if(_vertexArrays, [](const VertexArray& old) { return old.pool->isRetired(); });
    VertexArrayPool* pool = state.get<VertexArrayPool>();
    return _vertexArrays.emplace_back(VertexArray{&state, layout, false, pool->create(state), 0, 0, pool});
}

void DrawCache::pointInputs(State& state, VertexArray& vertexArray) const
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    forEachBit(std::exchange(vertexArray.enabled, 0),
               [&](unsigned input) { disableInput(state, input, *vertexArray.layout); });
    for (const Input& input : _perVertex)
    {
        enableInput(state, input.input, input.format, *vertexArray.layout);
        vertexArray.enabled |= inputBit(input.input);
    }
    gl.glBindBuffer(GL_ARRAY_BUFFER, 0);
    vertexArray.valid = true;
}

bool DrawCache::draw(State& state, const Geometry& geometry)
{
    // A subclass can edit its list of sets directly.
    _invalid |= geometry.getNumPrimitiveSets() != _setStamps.size();
    update(state, geometry);
    if (_hasForeignSets) return false;

    for (const Input& input : _overall) sendCurrentValue(state, input.input, *input.array, 0);
    if (_vertexCount == 0 || (!_hasPositions && !hasApplicationProgram(state))) return true;
    if (legacy::needsPasses(state, _modes))
    {
        drawInPasses(state, geometry);
        return true;
    }

    VertexArray& vertexArray = bindVertexArray(state);
    if (!vertexArray.valid) pointInputs(state, vertexArray);

    const QuadStyle style = _hasRemovedModes ? quadStyleFor(state) : QuadStyle::Smooth;
    Plan& plan = _plans[std::size_t(style)];
    if (!plan.valid) buildPlan(state, geometry, style, plan);
    if (std::exchange(vertexArray.elements, plan.elements) != plan.elements)
        state.get<GLExtensions>()->glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, plan.elements);

    for (const DrawCall& call : plan.calls)
    {
        for (const Input& input : _perSet) sendCurrentValue(state, input.input, *input.array, call.set);
        issue(state, call, plan.indexType);
    }
    return true;
}

} // namespace osg::geometry
