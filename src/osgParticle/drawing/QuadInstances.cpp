#include "QuadInstances.h"

#include "Modes.h"
#include "osg/pipeline/FixedFunctionState.h"

namespace osgParticle
{
QuadInstances::QuadInstances(unsigned contextID)
    : _contextID(contextID), _toObject(new osg::Uniform(osg::Uniform::FLOAT_MAT3, "osgParticle_ToObject")),
      _sides(new osg::Uniform(osg::Uniform::FLOAT_VEC3, "osgParticle_Sides", 2)),
      _noMode(new osg::ShaderAttribute(new osg::ShaderMode(sharedMode("quad")->getName())))
{}

QuadInstances::~QuadInstances()
{
    if (!_pool || _pool->isRetired()) return;
    _pool->deleteLater(_vertexArray);
    osg::BufferObject::deleteBufferObject(_contextID, _buffer);
}

bool QuadInstances::canDraw(osg::State& state)
{
    const osg::pipeline::PolygonState& polygon = state.getFixedFunctionState().polygon();
    return state.getShaderCompositionEnabled() && !state.isNativePipelineActive() &&
           !state.getLastAppliedProgramObject() && polygon.frontMode == GL_FILL && polygon.backMode == GL_FILL;
}

QuadInstances::Writer QuadInstances::start(osg::State& state, std::size_t most)
{
    constexpr std::size_t leastCapacity = 1 << 20;
    const osg::GLExtensions& gl = *state.get<osg::GLExtensions>();
    if (!_pool) _pool = state.get<osg::geometry::VertexArrayPool>();
    if (!_buffer) gl.glGenBuffers(1, &_buffer);
    gl.glBindBuffer(GL_ARRAY_BUFFER, _buffer);
    const std::size_t size = most * (sizeof(Basics) + sizeof(Extras));
    if (size > _capacity)
    {
        _capacity = std::max(size + size / 4, leastCapacity);
        gl.glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(_capacity), nullptr, GL_STREAM_DRAW);
        _end = 0;
    }

    // Neither way waits for earlier draws: one writes past what they read, and the other gives up that storage.
    const bool fits = _end + size <= _capacity;
    const GLbitfield way =
        fits ? GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_INVALIDATE_RANGE_BIT : GL_MAP_INVALIDATE_BUFFER_BIT;
    _basicsAt = fits ? _end : 0;
    _extrasAt = _basicsAt + most * sizeof(Basics);
    auto* basics = static_cast<Basics*>(
        gl.glMapBufferRange(GL_ARRAY_BUFFER, GLintptr(_basicsAt), GLsizeiptr(size), GL_MAP_WRITE_BIT | way));
    if (basics) return {basics, reinterpret_cast<Extras*>(basics + most)};
    gl.glBindBuffer(GL_ARRAY_BUFFER, 0);
    return {};
}

void QuadInstances::finish(osg::State& state, Writer writer)
{
    const osg::GLExtensions& gl = *state.get<osg::GLExtensions>();
    gl.glUnmapBuffer(GL_ARRAY_BUFFER);
    gl.glBindBuffer(GL_ARRAY_BUFFER, 0);
    _count = writer.count;
    _hasExtras = writer.hasExtras;
    _end = _extrasAt + (_hasExtras ? _count * sizeof(Extras) : 0);
}

void QuadInstances::bindArrays(osg::State& state)
{
    // As in quad.glsl.
    constexpr GLuint anglesLocation = 13, tileLocation = 14;
    const osg::GLExtensions& gl = *state.get<osg::GLExtensions>();
    if (!_vertexArray) _vertexArray = _pool->create(state);
    state.bindVertexArrayObject(_vertexArray);
    gl.glBindBuffer(GL_ARRAY_BUFFER, _buffer);
    const auto input = [&](GLuint location, GLint size, GLsizei stride, std::size_t offset) {
        gl.glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, stride, reinterpret_cast<const void*>(offset));
        gl.glEnableVertexAttribArray(location);
        gl.glVertexAttribDivisor(location, 1);
    };
    input(osg::pipeline::VertexPosition, 4, sizeof(Basics), _basicsAt);
    input(osg::pipeline::VertexColor, 4, sizeof(Basics), _basicsAt + offsetof(Basics, color));
    if (_hasExtras)
    {
        input(anglesLocation, 3, sizeof(Extras), _extrasAt);
        input(tileLocation, 4, sizeof(Extras), _extrasAt + offsetof(Extras, tile));
    }
    else
    {
        for (const GLuint location : {anglesLocation, tileLocation}) gl.glDisableVertexAttribArray(location);
        gl.glVertexAttrib4f(anglesLocation, 0, 0, 0, 1);
        gl.glVertexAttrib4fv(tileLocation, Extras().tile.ptr());
    }
    gl.glBindBuffer(GL_ARRAY_BUFFER, 0);
}

void QuadInstances::applyMode(osg::State& state, const QuadFrame& frame, unsigned unit)
{
    const osg::Matrix& m = frame.toObject;
    _toObject->set(osg::Matrix3(m(0, 0), m(1, 0), m(2, 0), m(0, 1), m(1, 1), m(2, 1), m(0, 2), m(1, 2), m(2, 2)));
    for (unsigned i = 0; i < 2; ++i) _sides->setElement(i, frame.sides[i]);

    osg::ref_ptr<osg::ShaderAttribute>& mode = _modeOfUnit.at(unit);
    if (!mode)
    {
        mode = new osg::ShaderAttribute(sharedMode("quad", unit));
        mode->addUniform(_toObject.get());
        mode->addUniform(_sides.get());
    }
    state.applyAttribute(mode.get());
}

void QuadInstances::draw(osg::State& state, const QuadFrame& frame, unsigned unit)
{
    const osg::GLExtensions& gl = *state.get<osg::GLExtensions>();
    const GLuint outerArrays = state.getCurrentVertexArrayObject();
    applyMode(state, frame, unit);
    if (state.prepareDraw(GL_TRIANGLE_STRIP))
    {
        bindArrays(state);
        gl.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, GLsizei(_count));
        state.bindVertexArrayObject(outerArrays);
    }
    // The next drawable may have the same StateSet, and so get no apply of its own.
    state.applyAttribute(_noMode.get());
}
} // namespace osgParticle
