#include "DrawPlan.h"

#include "IndexRange.h"
#include "osg/legacy/PrimitiveConversion.h"
#include "osg/pipeline/FixedFunctionState.h"

#include <osg/State>

#include <numeric>

namespace osg::geometry
{
namespace
{

/// 0 for modes whose primitives share vertices.
GLsizei cornersInList(GLenum mode)
{
    return mode == GL_POINTS ? 1 : mode == GL_LINES ? 2 : mode == GL_TRIANGLES ? 3 : 0;
}

} // namespace

QuadStyle quadStyleFor(const State& state)
{
    const pipeline::FixedFunctionState& fixed = state.getFixedFunctionState();
    const bool filled = fixed.polygon().frontMode == GL_FILL && fixed.polygon().backMode == GL_FILL;
    if (!filled && state.get<GLExtensions>()->isCompatibilityProfile) return QuadStyle::Native;
    return fixed.shading().flat ? QuadStyle::Flat : QuadStyle::Smooth;
}

void issue(State& state, const DrawCall& call, GLenum indexType)
{
    if (!state.prepareDraw(call.mode)) return;

    const GLExtensions& gl = *state.get<GLExtensions>();
    const bool instanced = call.instances > 0 && gl.glDrawArraysInstanced;
    if (!call.indexed)
    {
        if (instanced)
            gl.glDrawArraysInstanced(call.mode, GLint(call.first), call.count, call.instances);
        else
            ::glDrawArrays(call.mode, GLint(call.first), call.count);
        return;
    }
    const auto* offset =
        reinterpret_cast<const void*>(std::size_t(call.first) * (indexType == GL_UNSIGNED_INT ? 4 : 2));
    if (instanced)
        gl.glDrawElementsInstanced(call.mode, call.count, indexType, offset, call.instances);
    else
        ::glDrawElements(call.mode, call.count, indexType, offset);
}

DrawPlanner& DrawPlanner::start(State& state, QuadStyle style, unsigned vertexCount)
{
    thread_local DrawPlanner planner;
    planner._state = &state;
    planner._style = style;
    planner._vertexCount = vertexCount;
    planner._indices.clear();
    planner.calls.clear();
    planner.set = planner.verticesUsed = planner.instances = 0;
    planner.joinStrips = planner.keepSetsApart = planner.droppedSome = false;
    return planner;
}

bool DrawPlanner::becomesList(GLenum mode) const
{
    if (legacy::isRemovedMode(mode)) return _style != QuadStyle::Native;
    return joinStrips && (mode == GL_TRIANGLE_STRIP || mode == GL_TRIANGLE_FAN);
}

void DrawPlanner::assemble(GLenum mode, GLsizei count, detail::ConsecutiveIndices at)
{
    const GLsizei valid = mode <= GL_PATCHES ? countWithin(at.first, count, _vertexCount) : 0;
    droppedSome |= valid < count;
    if (valid == 0) return;

    if (becomesList(mode))
    {
        _run.resize(valid);
        std::iota(_run.begin(), _run.end(), at.first);
        return addRun(mode, _run, _style == QuadStyle::Flat);
    }
    verticesUsed = std::max(verticesUsed, at.first + valid);
    addCall(mode, at.first, valid, false);
}

std::optional<GLuint> DrawPlanner::restartIndex(GLuint largestOfType) const
{
    if (_state->getLastAppliedMode(GL_PRIMITIVE_RESTART_FIXED_INDEX)) return largestOfType;
    if (!_state->getLastAppliedMode(GL_PRIMITIVE_RESTART)) return std::nullopt;
    if (_state->get<GLExtensions>()->isEsProfile) return largestOfType;
    GLint index = 0;
    glGetIntegerv(GL_PRIMITIVE_RESTART_INDEX, &index);
    return GLuint(index);
}

void DrawPlanner::addElements(GLenum mode, GLuint largestOfType)
{
    const std::optional<GLuint> restart = restartIndex(largestOfType);
    for (auto first = _run.begin(); first != _run.end();)
    {
        const auto last = restart ? std::find(first, _run.end(), *restart) : _run.end();
        // Mesa splits indexed quads from corner 1 to corner 3 even when they are smooth, as flat shading needs.
        if (first != last) addRun(mode, {first, last}, true);
        first = last == _run.end() ? last : last + 1;
    }
}

void DrawPlanner::addRun(GLenum mode, std::span<const GLuint> run, bool flat)
{
    const std::size_t first = _indices.size();
    const bool valid = mode <= GL_PATCHES && highestOf(run.data(), GLsizei(run.size())) < _vertexCount;
    const bool asList = !valid || becomesList(mode);

    if (!valid)
        legacy::appendValidAsList(mode, run, flat, _vertexCount, _indices);
    else if (asList)
        legacy::appendAsList(mode, run, flat, _indices);
    else
        _indices.insert(_indices.end(), run.begin(), run.end());
    droppedSome |= !valid;

    const auto count = GLsizei(_indices.size() - first);
    if (count == 0) return;
    verticesUsed = std::max(verticesUsed, highestOf(&_indices[first], count) + 1);
    addCall(asList ? legacy::listModeOf(mode) : mode, GLuint(first), count, true);
}

void DrawPlanner::addCall(GLenum mode, GLuint first, GLsizei count, bool indexed)
{
    // Instanced calls stay apart, because merging them would change the order of their primitives.
    if (!calls.empty() && instances == 0 && cornersInList(mode) > 0)
    {
        DrawCall& last = calls.back();
        const bool alike = last.mode == mode && last.indexed == indexed && last.instances == 0;
        const bool adjoining = last.first + last.count == first && last.count % cornersInList(mode) == 0;
        if (alike && adjoining && (last.set == set || !keepSetsApart))
        {
            last.count += count;
            return;
        }
    }
    calls.push_back({mode, first, count, instances, set, indexed});
}

GLenum DrawPlanner::uploadIndices(GLuint& buffer, GLenum usage)
{
    const GLExtensions& gl = *_state->get<GLExtensions>();
    if (!buffer) gl.glGenBuffers(1, &buffer);
    gl.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);

    // 0xFFFF itself is avoided, since it can mean a restart.
    if (verticesUsed > 0xFFFF)
    {
        gl.glBufferData(GL_ELEMENT_ARRAY_BUFFER, _indices.size() * sizeof(GLuint), _indices.data(), usage);
        return GL_UNSIGNED_INT;
    }
    _shortIndices.assign(_indices.begin(), _indices.end());
    gl.glBufferData(GL_ELEMENT_ARRAY_BUFFER, _shortIndices.size() * sizeof(GLushort), _shortIndices.data(), usage);
    return GL_UNSIGNED_SHORT;
}

} // namespace osg::geometry
