#include "GltfDocument.h"
#include "LinearKeys.h"

#include "osgPlugins/assimp/text/Tidying.h"

#include <osg/GL>
#include <osg/Vec4f>

namespace osgPlugins::models
{
namespace
{
/// Empty if there is no such member.
Json& listIn(Json& object, const char* name)
{
    return object.contains(name) ? object[name] : object[name] = Json::array();
}

void normalizeRotations(std::vector<float>& values)
{
    for (auto part = values.begin(); part != values.end(); part += 4)
    {
        osg::Vec4f rotation(part[0], part[1], part[2], part[3]);
        rotation.normalize();
        std::copy_n(rotation.ptr(), 4, part);
    }
}

/// Assimp reads only linear keys of floats rightly.
void makeLinear(Json& sampler, GltfDocument& document, const Job& job)
{
    const std::string kind = sampler.value("interpolation", "LINEAR");
    const Json& input = document.json.at("accessors").at(sampler.at("input").get<std::size_t>());
    const Json& output = document.json.at("accessors").at(sampler.at("output").get<std::size_t>());
    if (kind == "LINEAR" && output.at("componentType") == GL_FLOAT) return;
    if (input.contains("sparse") || output.contains("sparse"))
        return job.warn("keys in sparse accessors are taken as linear floats");

    const std::string type = output.at("type");
    Keys keys{document.valuesOf(input), document.valuesOf(output)};
    if (output.at("count").get<std::size_t>() % (keys.times.size() * (kind == "CUBICSPLINE" ? 3 : 1)) != 0)
        throw ModelError("an animation does not have the same number of values for each of its times");
    if (kind == "STEP") keys = linearKeysOfSteps(keys);
    if (kind == "CUBICSPLINE") keys = linearKeysOfSpline(keys);
    if (type == "VEC4") normalizeRotations(keys.values);
    sampler["input"] = document.addAccessor("SCALAR", keys.times);
    sampler["output"] = document.addAccessor(type, keys.values);
    sampler["interpolation"] = "LINEAR";
}

std::set<std::size_t> movingNodesOf(Json& root)
{
    std::set<std::size_t> nodes;
    for (const Json& skin : listIn(root, "skins")) nodes.merge(skin.at("joints").get<std::set<std::size_t>>());
    for (Json& animation : listIn(root, "animations"))
        for (const Json& channel : listIn(animation, "channels"))
            if (channel.at("target").contains("node")) nodes.insert(channel["target"]["node"].get<std::size_t>());
    return nodes;
}

/// The file refers to a node by its index, but Assimp passes on only its name.
void nameMovingNodesApart(Json& root)
{
    const std::set<std::size_t> moving = movingNodesOf(root);
    Json& nodes = listIn(root, "nodes");
    std::map<std::string, std::size_t> holders;
    for (const Json& node : nodes) ++holders[node.value("name", "")];
    // Backwards, so that it is the first of them that keeps a name.
    for (auto next = moving.rbegin(); next != moving.rend(); ++next)
    {
        const std::size_t index = *next;
        std::string name = nodes.at(index).value("name", "");
        if (name.empty() || holders[name]-- == 1) continue;
        do name += '_' + std::to_string(index);
        while (!holders.try_emplace(name, 1).second);
        nodes[index]["name"] = name;
    }
}
} // namespace

std::string tidyGltf(std::string bytes, const Job& job)
try
{
    if (bytes.find("\"animations\"") == bytes.npos && bytes.find("\"skins\"") == bytes.npos) return bytes;
    GltfDocument document(bytes, job);
    // Assimp says where the text is malformed. In glTF 1 the nodes are an object, and have no indices.
    if (!document.json.contains("nodes") || !document.json["nodes"].is_array()) return bytes;

    nameMovingNodesApart(document.json);
    for (Json& animation : listIn(document.json, "animations"))
        for (Json& sampler : listIn(animation, "samplers")) makeLinear(sampler, document, job);
    return document.finish();
}
catch (const Json::exception& error)
{
    const std::string_view cause = error.what();
    throw ModelError("an animation or a skin is malformed: " + std::string(cause.substr(cause.find("] ") + 2)));
}
} // namespace osgPlugins::models
