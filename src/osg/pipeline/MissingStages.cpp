#include "MissingStages.h"

#include "BuiltInModes.h"
#include "ModeSelection.h"
#include "osg/composition/StagePieces.h"

#include <osg/ShaderMain>

namespace osg::pipeline
{
namespace
{
/// Leaves out what translation adds around any shader.
Configuration withoutSurroundings(Configuration configuration)
{
    configuration.clipPlanes = configuration.alphaTest = configuration.flat = 0;
    configuration.polygonStipple = configuration.smoothPoints = 0;
    configuration.edges = {};
    for (UnitConfiguration& unit : configuration.units) unit.sprite = 0;
    return configuration;
}

oldglsl::Unit composeStage(const ShaderComponents& components, composition::Stage stage, bool isEs)
{
    const composition::ModeGraph graph(composition::splitIntoSteps(components));
    const std::vector<ref_ptr<Shader>> pieces = composition::writeStage(graph, stage, 3);
    std::vector<const Shader*> shaders(pieces.size());
    std::ranges::transform(pieces, shaders.begin(), &ref_ptr<Shader>::get);
    const ref_ptr<Shader> main = new ShaderMain(shaders);
    return oldglsl::makeUnit(composition::stageTypes[stage], oldglsl::generatedIndex, "", main->getShaderSource(),
                             isEs);
}

oldglsl::Unit composeVertexStage(const oldglsl::Units& units, const Configuration& configuration, bool isEs)
{
    ShaderComponents components = selectModes(configuration, {}, isEs).components;
    std::erase(components, builtInMode("colorOutput"));
    for (const char* name : {"colorsToProgram", "fogToProgram", "clipVertexToProgram"})
        components.push_back(builtInMode(name));
    const unsigned coordinates = oldglsl::hasStage(units, Shader::FRAGMENT)
                                     ? oldglsl::elementsUsed(units, "gl_TexCoord", maxTextureUnits)
                                     : configuration.unitCount;
    for (unsigned unit = 0; unit < coordinates; ++unit)
        components.insert(components.end(),
                          {builtInMode("vertexTexCoord", unit), builtInMode("texCoordToProgram", unit)});
    return composeStage(components, composition::VertexStage, isEs);
}

oldglsl::Unit composeFragmentStage(const oldglsl::Units& units, Configuration configuration, bool isEs)
{
    // OpenGL adds a vertex shader's secondary colour whatever GL_COLOR_SUM says.
    if (oldglsl::hasStage(units, Shader::VERTEX))
        configuration.colorSum = oldglsl::mentions(units, Shader::UNDEFINED, "gl_FrontSecondaryColor");
    configuration.lighting = configuration.clampVertexColor = 0;
    ShaderComponents components = selectModes(configuration, {}, isEs).components;
    components.push_back(builtInMode("fromProgram"));
    for (unsigned unit = 0; unit < configuration.unitCount; ++unit)
        components.push_back(builtInMode("texCoordFromProgram", unit));
    return composeStage(components, composition::FragmentStage, isEs);
}
} // namespace

bool lacksAStage(const oldglsl::Units& units)
{
    return !units.empty() && !oldglsl::hasStage(units, Shader::COMPUTE) &&
           !(oldglsl::hasStage(units, Shader::VERTEX) && oldglsl::hasStage(units, Shader::FRAGMENT));
}

oldglsl::Units composeMissingStages(const oldglsl::Units& units, const Configuration& configuration, bool isEs)
{
    if (!lacksAStage(units)) return {};
    const Configuration bare = withoutSurroundings(configuration);
    oldglsl::Units stages;
    if (!oldglsl::hasStage(units, Shader::VERTEX)) stages.push_back(composeVertexStage(units, bare, isEs));
    if (!oldglsl::hasStage(units, Shader::FRAGMENT)) stages.push_back(composeFragmentStage(units, bare, isEs));
    return stages;
}
} // namespace osg::pipeline
