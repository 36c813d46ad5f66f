#include "ProgramVariants.h"

#include "MissingStages.h"
#include "osg/oldglsl/EdgeCode.h"
#include "osg/oldglsl/ReservedNames.h"
#include "osg/shaders/ShaderSources.h"

#include <osg/State>

namespace osg::pipeline
{
namespace
{
oldglsl::Units unitsOf(const std::vector<ref_ptr<const Shader>>& shaders, State& state)
{
    oldglsl::Units units;
    for (const ref_ptr<const Shader>& shader : shaders)
        units.push_back(glsl::unitOf(*shader, units.size(), state.getDefineString(shader->getShaderDefines()), state));
    return units;
}

ProgramVariant& variantOf(const Program::PerContextProgram& program)
{
    return static_cast<ProgramVariant&>(*program.pipelineData());
}

template<class Array> void fillFrom(Array* array, const std::vector<double>& values)
{
    for (std::size_t i = 0; array && i < std::min(array->size(), values.size()); ++i)
        (*array)[i] = static_cast<typename Array::value_type>(values[i]);
}

void sendInitialValues(const Program::PerContextProgram& program, const oldglsl::InitialValues& values,
                       const GLExtensions& gl)
{
    GLint previous = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &previous);
    program.useProgram();
    for (const auto& [name, components] : values)
    {
        const auto active = program.getActiveUniforms().find(Uniform::getNameID(oldglsl::withUsersNames(name)));
        if (active == program.getActiveUniforms().end()) continue;
        const ref_ptr<Uniform> uniform = new Uniform(Uniform::Type(active->second._type), name, active->second._size);
        fillFrom(uniform->getFloatArray(), components);
        fillFrom(uniform->getIntArray(), components);
        fillFrom(uniform->getUIntArray(), components);
        uniform->apply(&gl, active->second._location);
    }
    gl.glUseProgram(previous);
}
} // namespace

ProgramVariant::ProgramVariant(ProgramFamily& family, oldglsl::Translation translation, bool isFirst)
    : ProgramInputs(family.layout()), _family(&family), _ownedFamily(isFirst ? &family : nullptr),
      _translation(std::move(translation))
{}

ProgramVariant::~ProgramVariant() = default;

void ProgramVariant::leaveFamily()
{
    _family = nullptr;
    _ownedFamily = nullptr;
}

void ProgramVariant::read(const Program::PerContextProgram& program, const GLExtensions& gl)
{
    ProgramInputs::read(program, gl);
    if (_translation.stages.empty()) return;
    _stateUniforms = oldglsl::StateUniforms(program.getHandle(), gl);
    _clampRanges = oldglsl::ClampRanges(program, gl);
    if (!_translation.initialValues.empty()) sendInitialValues(program, _translation.initialValues, gl);
}

void ProgramVariant::uploadBuiltIns(const State& state, const PartClock& clock, const Vec4f& currentColor)
{
    _stateUniforms.upload(state, clock, currentColor);
    _clampRanges.upload(state);
}

ref_ptr<ProgramVariant> ProgramFamily::found(const Program::PerContextProgram& first, State& state)
{
    std::vector<ref_ptr<const Shader>> shaders;
    for (unsigned i = 0; i < first.getProgram()->getNumShaders(); ++i)
        if (const Shader* shader = first.getProgram()->getShader(i); glsl::takesPart(*shader, state))
            shaders.emplace_back(shader);
    const ref_ptr<ProgramFamily> family = new ProgramFamily(first, std::move(shaders), state);
    return new ProgramVariant(*family, family->translate({}, {}), true);
}

ProgramFamily::ProgramFamily(const Program::PerContextProgram& first, std::vector<ref_ptr<const Shader>> shaders,
                             State& state)
    : _first(first), _shaders(std::move(shaders)),
      _translator(unitsOf(_shaders, state), glsl::targetOf(*state.get<GLExtensions>(), first.getProgram())),
      _lacksAStage(lacksAStage(_translator.units())),
      _lacksVertexStage(_lacksAStage && !oldglsl::hasStage(_translator.units(), Shader::VERTEX)),
      _makesOwnPrimitives(oldglsl::hasStage(_translator.units(), Shader::GEOMETRY) ||
                          oldglsl::hasStage(_translator.units(), Shader::TESSEVALUATION)),
      _capturesVertices(first.getProgram()->getNumTransformFeedBackVaryings() > 0)
{
    _layout = &shared(chooseLayout(state));
    _drawsExpandedEdges = !_makesOwnPrimitives && !_capturesVertices && oldglsl::suitsEdgeCode(_translator.units()) &&
                          leavesRoomForEdges(state);
}

ProgramFamily::~ProgramFamily()
{
    for (const ref_ptr<Program::PerContextProgram>& other : _others) variantOf(*other).leaveFamily();
}

/// The locations that the Program gives to inputs of its own, as bits.
std::uint32_t ProgramFamily::claimedLocations(const State& state) const
{
    const Program::AttribBindingList& bindings = _first.getProgram()->getAttribBindingList();
    std::uint32_t claimed = 0;
    for (const oldglsl::VertexInput& input : _translator.vertexInputs())
    {
        const auto bound = bindings.find(input.name);
        const unsigned location = input.location < 0 && bound != bindings.end() ? bound->second : input.location;
        if (location < 32 && !state.getAttributeBindingList().contains(input.name))
            claimed |= ((1u << input.columns) - 1) << location;
    }
    return claimed;
}

/// Expanded edges take the locations beyond those of fixed function.
bool ProgramFamily::leavesRoomForEdges(const State& state) const
{
    const auto isTaken = [](unsigned location) {
        return location >= VertexSlotCount && location != VertexLayout::nowhere;
    };
    return claimedLocations(state) >> VertexSlotCount == 0 && std::ranges::none_of(_layout->locations, isTaken);
}

/// In old GLSL gl_Normal and an attribute at location 1 are two things. A shader that uses no built-in input may well
/// mean the array that State puts there.
VertexLayout ProgramFamily::chooseLayout(const State& state) const
{
    VertexLayout layout = layoutOfAliases(state);
    unsigned usedSlots = 0;
    for (unsigned slot = 0; slot < VertexSlotCount; ++slot)
        if (oldglsl::mentions(_translator.units(), Shader::VERTEX, "gl_" + nameOfSlot(slot))) usedSlots |= 1u << slot;
    if (usedSlots == 0) return layout;

    layout.makeRoom(claimedLocations(state), usedSlots);
    return layout;
}

oldglsl::Translation ProgramFamily::translate(const Configuration& configuration,
                                              const oldglsl::Variation& variation) const
{
    return _translator.translate(variation,
                                 composeMissingStages(_translator.units(), configuration, _translator.target().isEs));
}

const Program::PerContextProgram& ProgramFamily::variantFor(State& state, const Configuration& configuration,
                                                            oldglsl::Variation variation)
{
    if (_lacksVertexStage) variation.twoSided = configuration.twoSided;
    if (_makesOwnPrimitives)
    {
        variation.spriteUnits = 0;
        variation.smoothPoints = false;
    }
    const Program::PerContextProgram*& variant =
        (_lacksAStage ? _withComposedStage[configuration] : _ofWholeProgram)[variation];
    if (!variant) variant = &link(state, translate(configuration, variation));
    return *variant;
}

/// Many states make no difference to the source, and share an object.
const Program::PerContextProgram& ProgramFamily::link(State& state, oldglsl::Translation translation)
{
    if (variantOf(_first).translation() == translation) return _first;
    const auto known = std::ranges::find_if(
        _others, [&](const auto& other) { return variantOf(*other).translation() == translation; });
    if (known != _others.end()) return (*known)->isLinked() ? **known : _first;

    auto* other = new Program::PerContextProgram(_first.getProgram(), state.getContextID());
    _others.emplace_back(other);
    other->setDefineString(_first.getDefineString());
    other->pipelineData() = new ProgramVariant(*this, std::move(translation), false);
    other->linkProgram(state);
    return other->isLinked() ? *other : _first;
}

void ProgramFamily::applyUniforms(const Program::PerContextProgram& variant, const State& state) const
{
    for (const auto& entry : _directUniforms) variant.apply(*entry.second);
    variant.applyUniforms(state);
}
} // namespace osg::pipeline
