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

std::span<QuadInstances::Instance> QuadInstances::room(std::size_t count)
{
    if (_instances.size() < count) _instances.resize(count);
    return _instances;
}

void QuadInstances::bindArrays(osg::State& state)
{
    const osg::GLExtensions& gl = *state.get<osg::GLExtensions>();
    if (_pool)
    {
        state.bindVertexArrayObject(_vertexArray);
        gl.glBindBuffer(GL_ARRAY_BUFFER, _buffer);
        return;
    }

    _pool = state.get<osg::geometry::VertexArrayPool>();
    _vertexArray = _pool->create(state);
    gl.glGenBuffers(1, &_buffer);
    gl.glBindBuffer(GL_ARRAY_BUFFER, _buffer);
    const auto input = [&](GLuint location, GLint size, std::size_t offset) {
        gl.glEnableVertexAttribArray(location);
        gl.glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, sizeof(Instance),
                                 reinterpret_cast<const void*>(offset));
        gl.glVertexAttribDivisor(location, 1);
    };
    input(osg::pipeline::VertexPosition, 3, offsetof(Instance, position));
    input(osg::pipeline::VertexColor, 4, offsetof(Instance, color));
    // The locations in quad.glsl. The first takes in the size, which follows the angles.
    input(13, 4, offsetof(Instance, angles));
    input(14, 4, offsetof(Instance, tile));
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

void QuadInstances::draw(osg::State& state, std::size_t count, const QuadFrame& frame, unsigned unit)
{
    const osg::GLExtensions& gl = *state.get<osg::GLExtensions>();
    const GLuint outerArrays = state.getCurrentVertexArrayObject();
    applyMode(state, frame, unit);
    if (state.prepareDraw(GL_TRIANGLE_STRIP))
    {
        bindArrays(state);
        // New storage each time, so that the driver need not wait for the draws that still read the old.
        gl.glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(count * sizeof(Instance)), _instances.data(), GL_STREAM_DRAW);
        gl.glBindBuffer(GL_ARRAY_BUFFER, 0);
        gl.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, GLsizei(count));
        state.bindVertexArrayObject(outerArrays);
    }
    // The next drawable may have the same StateSet, and so get no apply of its own.
    state.applyAttribute(_noMode.get());
}
} // namespace osgParticle
