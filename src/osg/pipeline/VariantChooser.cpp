#include "VariantChooser.h"

#include "ProgramVariants.h"

#include <osg/State>

#include <utility>

namespace osg::pipeline
{
namespace
{
oldglsl::Variation variationOf(const Configuration& configuration, const FixedFunctionState& fixed,
                               bool programPointSize)
{
    oldglsl::Variation variation;
    variation.clipPlanes = configuration.clipPlanes;
    variation.alphaTest = configuration.alphaTest;
    variation.flat = configuration.flat;
    variation.twoSided = fixed.has(VertexProgramTwoSide);
    variation.clampsColors = configuration.clampVertexColor;
    variation.polygonStipple = configuration.polygonStipple;
    variation.edges = configuration.edges;
    if (!configuration.points) return variation;
    variation.points = true;
    variation.smoothPoints = configuration.smoothPoints;
    variation.programPointSize = programPointSize;
    variation.spritesStartAtBottom = fixed.point().spriteOrigin == GL_LOWER_LEFT;
    for (unsigned unit = 0; unit < configuration.unitCount; ++unit)
        variation.spriteUnits |= configuration.units[unit].sprite << unit;
    return variation;
}
} // namespace

// Like a scene's modes, a Program may read the coordinates of a unit that is off.
VariantChooser::VariantChooser() { _configuration.sceneComponents = 1; }

void VariantChooser::setProgramPointSize(bool enabled)
{
    _programPointSize = enabled;
    _changed |= partBit(PartPoint);
}

ProgramVariant& VariantChooser::choose(State& state, ProgramVariant& current, DrawKind draw, unsigned specialization)
{
    ProgramFamily* family = current.family();
    // Transform feedback begins before the kind of primitive is known, and forbids a change of program. The variant for
    // points also serves the other kinds.
    if (family && family->capturesVertices()) draw.primitiveSize = 1;
    if (draw != _configuration.draw || specialization != _configuration.specialization)
    {
        _configuration.draw = draw;
        _configuration.specialization = specialization;
        _changed = ~PartSet(0);
    }
    const PartSet changed = std::exchange(_changed, 0) & ~matrixParts;
    if (changed) _configuration.update(state.getFixedFunctionState(), changed);
    if (!family || (!changed && _chosen == &current)) return current;

    const Program::PerContextProgram& variant = family->variantFor(
        state, _configuration, variationOf(_configuration, state.getFixedFunctionState(), _programPointSize));
    _chosen = &ProgramInputs::of(variant, *state.get<GLExtensions>());
    if (_chosen != &current)
    {
        variant.useProgram();
        family->applyUniforms(variant, state);
        state.setLastAppliedProgramObject(&variant);
    }
    return *_chosen->asVariant();
}
} // namespace osg::pipeline
