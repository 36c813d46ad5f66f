#include "ModeAssembly.h"

#include "StagePieces.h"
#include "osg/util/WarnOnce.h"

#include <set>

namespace osg
{
namespace composition
{
namespace
{
std::string listModeNames(const ModeGraph& graph)
{
    std::set<std::string> names;
    for (const Step* step : graph.order()) names.insert(step->name);
    std::string list;
    for (const std::string& name : names) list.append(list.empty() ? "" : ", ").append(name);
    return list;
}
} // namespace

ref_ptr<ShaderAssembly> assemble(ShaderComposer& composer, const ShaderComponents& components, unsigned primitiveSize)
{
    const ModeGraph graph(splitIntoSteps(components));
    if (!graph.error().empty())
    {
        warnOnce(graph.error());
        return nullptr;
    }

    ref_ptr<ShaderAssembly> assembly = new ShaderAssembly(graph.describeTree());
    assembly->setName(listModeNames(graph));
    for (const Stage stage : {VertexStage, GeometryStage, FragmentStage})
    {
        const std::vector<ref_ptr<Shader>> pieces = writeStage(graph, stage, primitiveSize);
        ShaderComposer::Shaders shaders(pieces.size());
        for (std::size_t i = 0; i < pieces.size(); ++i) shaders[i] = pieces[i].get();
        if (!shaders.empty()) composer.addShaderToProgram(assembly.get(), shaders);
    }
    return assembly;
}
} // namespace composition
} // namespace osg
