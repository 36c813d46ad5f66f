#pragma once

#include "ModeRouting.h"
#include "ProgramCache.h"
#include "ProgramInputs.h"
#include "RasterState.h"
#include "VariantChooser.h"

#include <osg/State>

namespace osg::pipeline
{
/// Carries the fixed-function state to one context, through composed shaders or through the native back end, as each
/// draw needs.
class Pipeline
{
public:
    explicit Pipeline(State& state);

    FixedFunctionState& fixedFunctionState() { return _fixed; }
    /// Comes before any other call that reaches OpenGL.
    void setContext(const GLExtensions& gl);
    /// After this, everything is sent again.
    void forgetContextState();
    /// The application has called glEnable or glDisable itself.
    void forgetNativeMode(unsigned unit, GLenum mode);
    void dropPrograms();

    void sendMode(Route route, unsigned unit, GLenum mode, bool enabled);
    void setVertexValue(unsigned slot, const Vec4f& value)
    {
        _vertexValues[slot] = value;
        _unsentGenericValues |= 1u << slot;
        _unsentNativeValues |= 1u << slot;
        if (_applicationCodeDepth > 0) showValueToApplicationCode(slot);
    }
    const Vec4f& vertexValue(unsigned slot) const { return _vertexValues[slot]; }
    void setSceneComponents(const SceneComponents& components) { _programs.setSceneComponents(components); }
    const SceneComponents& sceneComponents() const { return _programs.sceneComponents(); }
    void noteNewDefines() { _programs.noteNewDefines(); }
    /// Someone else has called glUseProgram.
    void forgetBoundProgram() { _boundProgram = unknownProgram; }
    /// While there are any, a compatibility context draws natively, since they may have called OpenGL.
    void countForeignAttributes(int difference) { _foreignAttributes += difference; }

    bool composesByDefault() const
    {
        return _canCompose && !(_isCompatibility && settings().getPipeline() == DisplaySettings::NATIVE_PIPELINE);
    }
    bool isNative() const
    {
        if (!_isCompatibility) return false;
        if (_arbPrograms || !composesByDefault()) return true;
        return (_applicationCodeDepth > 0 || _foreignAttributes > 0) && !_programs.hasSceneComponents() &&
               (_applicationCodeDepth > 0 || settings().getPipeline() != DisplaySettings::COMPOSED_PIPELINE);
    }
    bool usesConventionalArrays() const
    {
        if (!_isCompatibility) return false;
        return _state.getLastAppliedProgramObject() ? !_state.getUseVertexAttributeAliasing() : isNative();
    }
    /// Whether nothing in the current state could tell a batch from separate draws.
    bool allowsBatches()
    {
        return !_state.getLastAppliedProgramObject() && !isNative() &&
               _programs.batchingAllowedByScene() != DrawKind::Nothing;
    }
    bool allowsInstanceMaterials() { return _programs.batchingAllowedByScene() == DrawKind::MatricesAndMaterials; }

    bool prepareDraw(DrawKind draw);
    void uploadMatricesToUserProgram();

    /// Ends a view's drawing. An application that owns the context finds no program or vertex array of ours bound.
    void handBackContext();
    void enterApplicationCode();
    void leaveApplicationCode();
    /// Application code may draw at any moment, so on a compatibility context it cannot be left with changes unsent.
    void keepApplicationCodeCurrent()
    {
        if (_applicationCodeDepth > 0 && _isCompatibility) prepareForRawCalls();
    }
    /// The same for an attribute's apply function, which application code may have called without going through State.
    void showEditsToApplicationCode()
    {
        if (_applicationCodeDepth > 0 && _isCompatibility) sendPendingNativeState();
    }
    /// Until it is resumed with the result, application code counts as a foreign attribute.
    int suspendApplicationCode();
    void resumeApplicationCode(int depth);
    /// For compatibility contexts. Nothing is left pending that could later overwrite what the attribute sets.
    void applyForeignAttribute(const StateAttribute& attribute);

    const DisplaySettings& settings() const
    {
        const DisplaySettings* own = _state.getDisplaySettings();
        return own ? *own : *_globalSettings;
    }
    /// Finds the program for a draw without using it.
    const ProgramCache::Entry& resolve(DrawKind draw);
    /// Tells apart the states that need different programs when everything is specialised.
    std::uint32_t hashOfSpecializedProgram() const;
    /// Holds for composed programs, unless the settings have a choice.
    void preferGenericPrograms() { _prefersGenericPrograms = true; }
    /// Starts to compile the program that such a draw would need. No draw may come before finishPrograms().
    void startProgram(DrawKind draw);
    void finishPrograms() { _programs.finishStarted(_state); }

private:
    static constexpr GLuint unknownProgram = ~0u;

    void showValueToApplicationCode(unsigned slot);
    unsigned composedSpecialization() const
    {
        const bool generic = _prefersGenericPrograms && !settings().isShaderSpecializationChosen();
        return generic ? unsigned(DisplaySettings::SPECIALIZE_NONE) : settings().getShaderSpecialization();
    }
    void collectChanges();
    void prepareForRawCalls();
    void prepareNative();
    void sendPendingNativeState();
    void prepareUserProgram(const Program::PerContextProgram& program, DrawKind draw = {});
    ProgramVariant& prepareVariant(ProgramVariant& current, DrawKind draw);
    bool prepareComposed(DrawKind draw);
    bool useProgram(GLuint handle);
    void sendGenericValues(unsigned slots);
    void sendMovedValues(const ProgramInputs& inputs);
    void sendNativeValues();

    State& _state;
    const GLExtensions* _gl = nullptr;
    const ref_ptr<DisplaySettings>& _globalSettings;
    bool _isCompatibility = false;
    bool _canCompose = false;
    bool _prefersGenericPrograms = false;
    bool _usesProgramPointSize = false; ///< as RasterState was last told
    unsigned _arbPrograms = 0;
    int _applicationCodeDepth = 0;
    int _foreignAttributes = 0;
    GLuint _boundProgram = unknownProgram;
    unsigned _frameNumber = 0;

    PartSet _unsentNativeParts = 0;
    unsigned _unsentGenericValues = 0, _unsentNativeValues = 0;
    std::array<Vec4f, VertexSlotCount> _vertexValues;
    RasterState _raster;
    PartClock _clock;
    ProgramCache _programs;
    VariantChooser _variants;
    FixedFunctionState _fixed;
};
} // namespace osg::pipeline
