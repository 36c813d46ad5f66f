#include "Pipeline.h"

#include "ModeTables.h"
#include "NativeBackEnd.h"
#include "ProgramVariants.h"
#include "osg/geometry/VertexArrayPool.h"
#include "osg/util/WarnOnce.h"

namespace osg::pipeline
{
namespace
{
constexpr unsigned allVertexSlots = (1u << VertexSlotCount) - 1;
}

Pipeline::Pipeline(State& state) : _state(state), _globalSettings(DisplaySettings::instance())
{
    _vertexValues.fill(Vec4f(0, 0, 0, 1));
    _vertexValues[VertexNormal] = Vec4f(0, 0, 1, 1);
    _vertexValues[VertexColor] = Vec4f(1, 1, 1, 1);
}

void Pipeline::setContext(const GLExtensions& gl)
{
    _gl = &gl;
    _isCompatibility = gl.isCompatibilityProfile;
    _fixed.setEmulated(_isCompatibility ? 0 : PointSmooth | LineStippled | PolygonStippled);
    _canCompose = gl.glVersion >= (gl.isEsProfile ? 2.95f : 3.25f);
    if (!_isCompatibility && !_canCompose)
        warnOnce("Cannot draw on this context: it has no fixed function, and is older than OpenGL 3.3 or ES 3.0");
    if (!_isCompatibility && settings().getPipeline() == DisplaySettings::NATIVE_PIPELINE)
        warnOnce("The native pipeline needs a compatibility context, so composed shaders are used");
    forgetContextState();
}

void Pipeline::forgetContextState()
{
    _fixed.markChanged(~PartSet(0));
    _raster.forgetEverything();
    _unsentGenericValues = _unsentNativeValues = allVertexSlots;
    forgetBoundProgram();
}

void Pipeline::forgetNativeMode(unsigned unit, GLenum mode)
{
    if (unit < maxTextureUnits)
        _unsentNativeParts |= partBit(PartTexture0 + unit);
    else
        _raster.forgetCapabilities(capabilityOf(mode));
}

void Pipeline::dropPrograms()
{
    _programs.clear();
    _variants.clear();
    forgetBoundProgram();
}

void Pipeline::sendMode(Route route, unsigned unit, GLenum mode, bool enabled)
{
    switch (route)
    {
    case Route::FixedFunction:
        if (unit != State::NO_UNIT)
            _fixed.setTextureMode(unit, mode, enabled);
        else if (!_fixed.setMode(mode, enabled))
            _fixed.setTextureMode(_state.getActiveTextureUnit(), mode, enabled);
        return;
    case Route::ProgramPointSize:
        _variants.setProgramPointSize(enabled);
        _raster.setProgramPointSize(_usesProgramPointSize = enabled);
        return;
    case Route::ArbProgram:
    {
        const unsigned bit = mode == GL_VERTEX_PROGRAM_ARB ? 1 : 2;
        _arbPrograms = enabled ? _arbPrograms | bit : _arbPrograms & ~bit;
        break;
    }
    case Route::OpenGlUnlessComponent:
        if (ShaderComponent::isComponentMode(mode)) return;
        break;
    case Route::FixedIndexRestart: mode = GL_PRIMITIVE_RESTART_FIXED_INDEX; break;
    case Route::OpenGl: break;
    case Route::Missing:
        if (enabled) reportMissingMode(mode);
        return;
    default: return;
    }
    (enabled ? glEnable : glDisable)(mode);
}

void Pipeline::collectChanges()
{
    const PartSet changed = _fixed.takeChanges();
    if (!changed) return;
    _clock.advance(changed);
    _programs.noteChanges(changed);
    _variants.noteChanges(changed);
    _raster.noteChanges(changed);
    _unsentNativeParts |= changed;
}

bool Pipeline::prepareDraw(DrawKind draw)
{
    if (const Program::PerContextProgram* program = _state.getLastAppliedProgramObject())
        prepareUserProgram(*program, draw);
    else if (isNative())
        prepareNative();
    else
        return _canCompose && prepareComposed(draw);
    return true;
}

const ProgramCache::Entry& Pipeline::resolve(DrawKind draw)
{
    collectChanges();
    if (const FrameStamp* stamp = _state.getFrameStamp(); stamp && stamp->getFrameNumber() != _frameNumber)
    {
        _frameNumber = stamp->getFrameNumber();
        _programs.advanceFrame(*_state.getShaderComposer());
    }
    return _programs.resolve(_state, draw, composedSpecialization());
}

std::uint32_t Pipeline::hashOfSpecializedProgram() const
{
    Configuration configuration;
    configuration.specialization = DisplaySettings::SPECIALIZE_ALL;
    configuration.update(_fixed, ~PartSet(0));
    return configuration.hash();
}

void Pipeline::startProgram(DrawKind draw)
{
    if (_state.getLastAppliedProgramObject() || isNative()) return;
    collectChanges();
    _programs.start(_state, draw, composedSpecialization());
}

bool Pipeline::prepareComposed(DrawKind draw)
{
    const ProgramCache::Entry& entry = resolve(draw);
    const Program::PerContextProgram* program = entry.object.get();
    if (!program) return false;
    if (useProgram(program->getHandle())) ++_state.getShaderComposer()->getCounters().programSwitches;

    ProgramInputs& inputs = ProgramInputs::of(*program, *_gl);
    inputs.upload(_state, _clock);
    if (inputs.hasOtherUniforms()) program->applyUniforms(_state);
    _raster.setSceneSizesPoints(entry.sceneSizesPoints);
    _raster.send(_fixed, *_gl, entry.usesClipDistances ? Drawer::Composed : Drawer::ComposedWithoutClipDistances);
    sendGenericValues(inputs.vertexSlots());
    return true;
}

void Pipeline::prepareNative()
{
    if (_gl->isGlslSupported) useProgram(0);
    sendPendingNativeState();
}

void Pipeline::sendPendingNativeState()
{
    collectChanges();
    if (_unsentNativeParts) sendNativeState(_state, std::exchange(_unsentNativeParts, 0));
    _raster.send(_fixed, *_gl, Drawer::Application);
    sendNativeValues();
}

void Pipeline::prepareUserProgram(const Program::PerContextProgram& program, DrawKind draw)
{
    collectChanges();
    if (_isCompatibility && _unsentNativeParts) sendNativeState(_state, std::exchange(_unsentNativeParts, 0));
    ProgramInputs* inputs = &ProgramInputs::of(program, *_gl);
    if (ProgramVariant* variant = inputs->asVariant()) inputs = &prepareVariant(*variant, draw);
    // On ES a variant clips by discarding.
    _raster.send(_fixed, *_gl, _gl->isEsProfile ? Drawer::ComposedWithoutClipDistances : Drawer::Application);
    uploadMatricesToUserProgram();
    if (usesConventionalArrays())
        sendNativeValues();
    else if (&inputs->layout() == &standardLayout)
        sendGenericValues(inputs->vertexSlots());
    else
        sendMovedValues(*inputs);
}

ProgramVariant& Pipeline::prepareVariant(ProgramVariant& current, DrawKind draw)
{
    ProgramVariant& variant = _variants.choose(_state, current, draw, settings().getShaderSpecialization());
    variant.uploadBuiltIns(_state, _clock, _vertexValues[VertexColor]);
    const bool sizesPoints = _variants.programPointSize() || variant.translation().writesPointSize;
    if (std::exchange(_usesProgramPointSize, sizesPoints) != sizesPoints) _raster.setProgramPointSize(sizesPoints);
    return variant;
}

void Pipeline::uploadMatricesToUserProgram()
{
    const Program::PerContextProgram* program = _state.getLastAppliedProgramObject();
    if (!program || (_isCompatibility && !_state.getUseModelViewAndProjectionUniforms())) return;
    collectChanges();
    ProgramInputs::of(*program, *_gl).upload(_state, _clock);
}

bool Pipeline::useProgram(GLuint handle)
{
    if (handle == _boundProgram) return false;
    _gl->glUseProgram(_boundProgram = handle);
    return true;
}

// Some drivers keep generic and conventional values in the same place, so sending one kind spoils the other.

void Pipeline::sendGenericValues(unsigned slots)
{
    slots &= _unsentGenericValues & ~(1u << VertexPosition);
    if (!slots) return;
    _unsentGenericValues &= ~slots;
    _unsentNativeValues = allVertexSlots;
    for (; slots; slots &= slots - 1)
        _gl->glVertexAttrib4fv(std::countr_zero(slots), _vertexValues[std::countr_zero(slots)].ptr());
}

void Pipeline::sendMovedValues(const ProgramInputs& inputs)
{
    for (unsigned slots = inputs.vertexSlots() & ~(1u << VertexPosition); slots; slots &= slots - 1)
        _gl->glVertexAttrib4fv(inputs.layout().locations[std::countr_zero(slots)],
                               _vertexValues[std::countr_zero(slots)].ptr());
    _unsentGenericValues = _unsentNativeValues = allVertexSlots;
}

void Pipeline::sendNativeValues()
{
    if (!_unsentNativeValues) return;
    _unsentGenericValues = allVertexSlots;
    for (unsigned slots = std::exchange(_unsentNativeValues, 0); slots; slots &= slots - 1)
        sendNativeVertexValue(_state, std::countr_zero(slots), _vertexValues[std::countr_zero(slots)]);
}

/// Scene modes cannot serve glBegin, so raw calls always get fixed function or the application's own Program.
void Pipeline::prepareForRawCalls()
{
    if (const Program::PerContextProgram* program = _state.getLastAppliedProgramObject())
        prepareUserProgram(*program);
    else
        prepareNative();
}

void Pipeline::handBackContext()
{
    _state.get<geometry::VertexArrayPool>()->flush(_state);
    _state.getCurrentVertexArrayState()->bind(_state);
    if (_isCompatibility)
        prepareForRawCalls();
    else if (_canCompose && !_state.getLastAppliedProgramObject())
        useProgram(0);
    forgetBoundProgram();
    _unsentGenericValues = allVertexSlots;
}

void Pipeline::enterApplicationCode()
{
    ++_applicationCodeDepth;
    if (_isCompatibility)
        prepareForRawCalls();
    else
        prepareDraw({});
}

void Pipeline::leaveApplicationCode()
{
    --_applicationCodeDepth;
    forgetBoundProgram();
    _unsentGenericValues = allVertexSlots;
}
} // namespace osg::pipeline
