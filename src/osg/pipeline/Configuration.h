#pragma once

#include "Codes.h"

#include <cstring>

namespace osg::pipeline
{
struct UnitConfiguration
{
    Code target = 0; ///< 0 if the unit is off, else 1 + its TextureTarget
    Code shadow = 0;
    Code combines = 0;
    Code hasMatrix = 0;
    Code sprite = 0;
    Code environment = 0, format = 0, quirks = 0;
    Code border = 0; ///< the shader mixes it in
    std::array<Code, 3> unused{};
    Codes4 generation{}, colorCombiner{}, alphaCombiner{};
};

/// What a draw adds to the fixed-function state in choosing a program.
struct DrawKind
{
    /// What each instance brings.
    enum Batching : Code
    {
        Nothing,
        Matrices,
        MatricesAndMaterials
    };

    Code primitiveSize = 3; ///< 1 for points, 2 for lines
    Batching batching = Nothing;

    bool operator==(const DrawKind&) const = default;
};

/// The key to a composed program: every choice that changes its code, and no values. Whatever has no effect, or is
/// left to a uniform, is 0.
struct alignas(8) Configuration
{
    /// Brings the fields that depend on the changed parts up to date. After a change to `draw`, `specialization` or
    /// `sceneComponents`, every part counts as changed.
    void update(const FixedFunctionState& state, PartSet changed);
    bool specializes(unsigned feature) const { return specialization & feature; }

    std::size_t usedBytes() const { return offsetof(Configuration, units) + unitCount * sizeof(UnitConfiguration); }
    bool operator==(const Configuration& other) const;
    std::uint32_t hash() const;

    std::uint32_t sceneComponents = 0; ///< stands for the list of the scene's own components; 0 for none
    DrawKind draw;
    Code specialization = 0; ///< DisplaySettings::ShaderSpecialization
    Code unitCount = 0;      ///< the units beyond are all 0

    std::array<Code, maxLights> lights{};
    Code lighting = 0, twoSided = 0, localViewer = 0, separateSpecular = 0, tracking = 0, normalScaling = 0;
    Code flat = 0, clampVertexColor = 0;

    Code clampFragmentColor = 0, colorSum = 0, clipPlanes = 0, points = 0;
    Code fog = 0, fogMode = 0, fogSource = 0;
    Code alphaTest = 0, alphaFunction = 0;
    Code seamlessCubeMaps = 0, smoothPoints = 0, polygonStipple = 0;
    EdgeStyle edges;
    std::array<Code, 6> unused{};

    std::array<UnitConfiguration, maxTextureUnits> units{};

private:
    std::uint64_t word(std::size_t offset) const;
    void updateLighting(const FixedFunctionState& state);
    void updateFragmentOperations(const FixedFunctionState& state);
    void updateRasterisation(const FixedFunctionState& state);
    void updateUnit(const FixedFunctionState& state, unsigned index);
};

static_assert(std::has_unique_object_representations_v<Configuration>, "it is compared and hashed as bytes");
} // namespace osg::pipeline
