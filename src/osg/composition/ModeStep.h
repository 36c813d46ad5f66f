#pragma once

#include "ShaderPhases.h"

#include <osg/ShaderComposer>

#include <array>

namespace osg
{
namespace composition
{
enum Stage : int
{
    VertexStage,
    GeometryStage,
    FragmentStage,
    StageCount
};

constexpr Shader::Type stageTypes[StageCount] = {Shader::VERTEX, Shader::GEOMETRY, Shader::FRAGMENT};

/// A value as one step declares it.
struct Port
{
    Port(const std::string& type, const std::string& name, const std::string& defaultValue, bool flat = false)
        : type(type), name(name), defaultValue(defaultValue), flat(flat)
    {}

    std::string type;
    std::string name;
    std::string defaultValue;
    bool flat;
    int provider = -1; ///< of an input: the index of the step whose value it reads
};

/// What one component does at one place in one stage. The generator orders steps, not components.
struct Step
{
    const ShaderComponent* component = nullptr;
    std::string name;
    float position = 1;
    Stage stage = VertexStage;
    std::array<std::string, ShaderMode::MAIN + 1> code;
    std::string afterMain;
    std::vector<Port> inputs, outputs;

    bool floating = false; ///< the generator chooses the stage
    bool root = false;     ///< is kept whether or not another step needs it
    bool injected = false; ///< from a plain component: shares main()'s scope, and keeps its order among its kind
    bool late = false;     ///< works on the stage's results, so it follows the roots

    bool mentions(const std::string& word) const;
    bool reads(const std::string& value) const;
    bool writes(const std::string& value) const;
};

/// Of several roots that write the colour, only the last gives steps. With none, a step writes purple.
std::vector<Step> splitIntoSteps(const ShaderComponents& components);
} // namespace composition
} // namespace osg
