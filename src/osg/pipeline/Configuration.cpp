#include "Configuration.h"

#include <osg/DisplaySettings>

#include <bit>

namespace osg::pipeline
{
namespace
{
/// The units that have any of their parts in the set, as bits.
unsigned unitsIn(PartSet parts)
{
    return (parts >> PartTexture0 | parts >> PartTexEnv0 | parts >> PartTexGen0 | parts >> PartTexMat0) & 0xFF;
}

/// Misses an identity that has a negative zero, which only costs a multiplication in the shader.
bool isPlainIdentity(const Matrixf& matrix)
{
    static constexpr Matrixf identity;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
    return std::memcmp(matrix.ptr(), identity.ptr(), sizeof identity) == 0;
}
} // namespace

void Configuration::update(const FixedFunctionState& state, PartSet changed)
{
    constexpr PartSet switches = partBit(PartCapabilities) | partBit(PartLightModel) | partBit(PartPolygon);
    if (changed & switches) updateRasterisation(state);
    if (changed & (switches | PartSet(0xFF) << PartLight0)) updateLighting(state);
    if (changed & (switches | partBit(PartMaterial)))
        tracking = lighting && specializes(DisplaySettings::SPECIALIZE_LIGHTS) ? trackingCode(state.material()) : 0;
    if (changed & (switches | partBit(PartFog) | partBit(PartAlphaTest) | partBit(PartShading)))
        updateFragmentOperations(state);

    unsigned changedUnits = points && (changed & switches) ? 0xFF : unitsIn(changed);
    if (changed & partBit(PartPolygon)) changedUnits = 0xFF;
    if (changedUnits == 0) return;
    unitCount = std::max<Code>(unitCount, std::bit_width(changedUnits));
    for (; changedUnits; changedUnits &= changedUnits - 1) updateUnit(state, std::countr_zero(changedUnits));
    constexpr UnitConfiguration off;
    const auto isOff = [&](const UnitConfiguration& unit) {
        return !unit.target && std::memcmp(&unit, &off, sizeof off) == 0;
    };
    while (unitCount > 0 && isOff(units[unitCount - 1])) --unitCount;
}

void Configuration::updateLighting(const FixedFunctionState& state)
{
    const bool exact = specializes(DisplaySettings::SPECIALIZE_LIGHTS);
    const LightModelState& model = state.lightModel();
    lighting = state.has(Lighting);
    twoSided = lighting && model.twoSided && (edges.vertices ? edges.ofPolygons : draw.primitiveSize == 3);
    localViewer = lighting && exact && model.localViewer;
    separateSpecular = lighting && exact && model.separateSpecular;
    normalScaling = exact ? normalScalingCode(state) : 0;
    colorSum = lighting ? separateSpecular || !exact : state.has(ColorSum);

    // Generic programs come with two lights or with all.
    const unsigned enabled = state.capabilities() & 0xFF, genericCount = enabled > 3 ? maxLights : 2;
    lights = {};
    for (unsigned left = !lighting ? 0 : exact ? enabled : (1u << genericCount) - 1; left; left &= left - 1)
    {
        const int i = std::countr_zero(left);
        lights[i] = exact ? lightKindCode(state.light(i)) : 1;
    }
}

void Configuration::updateFragmentOperations(const FixedFunctionState& state)
{
    flat = state.shading().flat;
    clampVertexColor = state.shading().clamps(state.shading().clampVertexColor);
    clampFragmentColor = state.shading().clamps(state.shading().clampFragmentColor);
    clipPlanes = state.capabilities() / ClipPlane0 & 0x3F;

    fog = state.has(FogEnabled);
    const bool exactFog = fog && specializes(DisplaySettings::SPECIALIZE_FOG);
    fogMode = exactFog ? fogModeCode(state.fog()) : 0;
    fogSource = exactFog ? fogSourceCode(state.fog()) : 0;

    // Even a generic program has no discard unless it needs one, since that turns early depth tests off.
    alphaTest = state.has(AlphaTest) && state.alphaTest().function != GL_ALWAYS;
    const bool exactTest = alphaTest && specializes(DisplaySettings::SPECIALIZE_ALPHA_TEST);
    alphaFunction = exactTest ? alphaFunctionCode(state.alphaTest()) : 0;
}

void Configuration::updateRasterisation(const FixedFunctionState& state)
{
    const RasterPass& pass = state.rasterPass();
    const auto drawsPolygonsAs = [&](GLenum mode) {
        if (draw.primitiveSize != 3 || pass.expansion != Expansion::None) return false;
        return pass.polygonMode ? pass.polygonMode == mode
                                : state.polygon().frontMode == mode || state.polygon().backMode == mode;
    };
    points = draw.primitiveSize == 1 || drawsPolygonsAs(GL_POINT);
    smoothPoints = points && state.emulates(PointSmooth) && !state.has(PointSprites);
    polygonStipple = state.emulates(PolygonStippled) && drawsPolygonsAs(GL_FILL);
    seamlessCubeMaps = state.has(SeamlessCubeMaps);

    edges.vertices = Code(pass.expansion);
    edges.ofPolygons = edges.vertices && pass.ofPolygons;
    edges.culled = edges.ofPolygons && pass.faces != RasterPass::BothFaces;
    edges.offset = edges.ofPolygons && pass.offset;
    edges.smooth = pass.smooth;
    edges.stippled = state.stipplesEdges();
}

void Configuration::updateUnit(const FixedFunctionState& state, unsigned index)
{
    const TextureUnitState& unit = state.unit(index);
    const TextureTarget target = sampledTarget(unit);
    UnitConfiguration& result = units[index] = {};
    // The scene's modes may read the coordinates of a unit that is off.
    if (target == TextureTarget::Count && sceneComponents == 0) return;

    if (unit.generatedCoords) result.generation = texGenCodes(unit);
    result.hasMatrix = unit.matrix.scaleByRectangleSize || !isPlainIdentity(unit.matrix.matrix);
    result.sprite = points && state.has(PointSprites) && unit.environment.pointSprite;
    if (target == TextureTarget::Count) return;

    const TextureBinding& binding = unit.bindings[std::size_t(target)];
    result.target = 1 + Code(target);
    result.shadow = binding.shadow && target <= TextureTarget::Rectangle;
    result.border = borderAxesCode(unit, target) != 0;
    result.combines = unit.environment.mode == GL_COMBINE;
    if (!specializes(DisplaySettings::SPECIALIZE_TEXTURE_ENVIRONMENT)) return;
    result.environment = environmentCode(unit.environment);
    result.format = formatCode(binding);
    result.quirks = quirksCode(unit, target);
    if (!result.combines) return;
    result.colorCombiner = combinerCodes(unit.environment.rgb, index);
    result.alphaCombiner = combinerCodes(unit.environment.alpha, index);
}

std::uint64_t Configuration::word(std::size_t offset) const
{
    std::uint64_t result = 0;
    std::memcpy(&result, reinterpret_cast<const char*>(this) + offset, sizeof result);
    return result;
}

bool Configuration::operator==(const Configuration& other) const
{
    std::uint64_t differences = 0;
    for (std::size_t offset = 0; offset < usedBytes(); offset += 8) differences |= word(offset) ^ other.word(offset);
    return differences == 0;
}

std::uint32_t Configuration::hash() const
{
    std::uint64_t result = 0;
    for (std::size_t offset = 0; offset < usedBytes(); offset += 8) result = std::rotl(result, 11) + word(offset);
    return (result ^ result >> 29) * 0x9E3779B97F4A7C15u >> 32;
}
} // namespace osg::pipeline
