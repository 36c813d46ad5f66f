// The programs that ShaderGenerator gives a State.
#include <osg/ShaderGenerator>

#include "osg/composition/ModeAssembly.h"

#include <osg/MultiShaderMode>

#include <algorithm>

namespace osg
{
namespace
{
using Modes = std::vector<ref_ptr<ShaderMode>>;

ShaderMode* makeMode(ShaderMode* mode, const std::string& position, const ShaderMode::Values& inputs,
                     const std::string& type, const std::string& expression)
{
    const std::string name = mode->getName() + (dynamic_cast<MultiShaderMode*>(mode) ? "@" : "");
    mode->setInputs(inputs);
    mode->addOutput(type, name);
    mode->addSource("#pragma position " + position + "\n#pragma code vertex main\n" + name + " = " + expression + ';');
    return mode;
}

/// The values of the compatibility profile, and the roots that draw them unlit and untextured.
Modes makeBaseModes()
{
    Modes modes;
    const auto source = [&modes](const char* type, const char* name, const char* expression) {
        modes.emplace_back(makeMode(new ShaderMode(name), "SOURCE", {}, type, expression));
    };
    source("vec4", "objectPosition", "gl_Vertex");
    source("vec3", "objectNormal", "gl_Normal");
    source("vec4", "color", "gl_Color");
    source("vec4", "secondaryColor", "gl_SecondaryColor");
    source("mat4", "modelViewMatrix", "gl_ModelViewMatrix");
    for (unsigned unit = 0; unit < 8; ++unit)
        modes.emplace_back(makeMode(new MultiShaderMode("texCoord", unit), "SOURCE", {}, "vec4", "gl_MultiTexCoord@"));

    const auto transform = [&modes](const char* type, const char* name, const char* from, const std::string& matrix) {
        modes.emplace_back(
            makeMode(new ShaderMode(name), "TRANSFORM", {{type, from, ""}}, type, matrix + " * " + from));
    };
    transform("vec4", "eyePosition", "objectPosition", "gl_ModelViewMatrix");
    transform("vec3", "eyeNormal", "objectNormal", "gl_NormalMatrix");
    transform("vec4", "clipPosition", "eyePosition", "gl_ProjectionMatrix");

    const auto root = [&modes](const char* name, const std::string& text) {
        modes.emplace_back(new ShaderMode(name));
        modes.back()->addSource("#pragma position OUTPUT\n" + text);
    };
    root("positionOutput", "#pragma input vec4 clipPosition\n#pragma input vec4 eyePosition\n#pragma code vertex main\n"
                           "gl_Position = clipPosition;\ngl_ClipVertex = eyePosition;");
    root("colorOutput", "#pragma input vec4 color\n#pragma code fragment main\ngl_FragColor = color;");
    return modes;
}

ShaderComponents withBaseModes(const ShaderComponents& components)
{
    static const Modes baseModes = makeBaseModes();
    ShaderComponents all(baseModes.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = baseModes[i].get();
    all.insert(all.end(), components.begin(), components.end());
    return all;
}

/// A root that ignores every other mode.
ShaderComponent* failureMode()
{
    static const ref_ptr<ShaderMode> purple = []() -> ShaderMode* {
        auto* mode = new ShaderMode("failure");
        mode->addSource(
            "#pragma input vec4 color\n#pragma code fragment main\ngl_FragColor = vec4(1.0, 0.0, 1.0, 1.0);");
        return mode;
    }();
    return purple.get();
}
} // namespace

Program* ShaderGenerator::getOrCreateProgram(const ShaderComponents& components)
{
    Combination combination;
    for (ShaderComponent* component : components)
    {
        const auto* mode = dynamic_cast<const ShaderMode*>(component);
        if (mode || (component && component->getNumShaders() > 0))
            combination.emplace_back(component, mode ? mode->getRevision() : component->getNumShaders());
    }
    if (combination.empty()) return nullptr;
    const auto known = _assemblies.find(combination);
    if (known != _assemblies.end()) return known->second.get();

    dropAbandoned();
    // A geometry stage is taken to be for triangles, since State does not say what will be drawn.
    ref_ptr<ShaderAssembly> assembly = composition::assemble(*this, withBaseModes(components), 3);
    if (!assembly) assembly = composition::assemble(*this, withBaseModes({failureMode()}), 3);
    assembled(*assembly);
    return (_assemblies[combination] = assembly).get();
}

/// Drops the programs of modes that have been edited since, or that only this cache still holds.
void ShaderGenerator::dropAbandoned()
{
    std::map<const ShaderComponent*, int> held;
    for (const auto& entry : _assemblies)
        for (const auto& member : entry.first) ++held[member.first.get()];
    std::set<const ShaderComponent*> abandoned;
    for (const auto& entry : held)
        if (entry.first->referenceCount() == entry.second) abandoned.insert(entry.first);

    const auto isGone = [&abandoned](const Combination::value_type& member) -> bool {
        const auto* mode = dynamic_cast<const ShaderMode*>(member.first.get());
        return abandoned.count(member.first.get()) > 0 || (mode && mode->getRevision() != member.second);
    };
    for (auto entry = _assemblies.begin(); entry != _assemblies.end();)
        entry =
            std::any_of(entry->first.begin(), entry->first.end(), isGone) ? _assemblies.erase(entry) : std::next(entry);
    for (auto entry = _mains.begin(); entry != _mains.end();)
        entry = entry->second->referenceCount() == 1 ? _mains.erase(entry) : std::next(entry);
}

Shader* ShaderGenerator::composeMain(const Shaders& shaders)
{
    const ref_ptr<Shader> main = new ShaderMain(shaders);
    return _mains.emplace(std::make_pair(main->getType(), main->getShaderSource()), main).first->second.get();
}

void ShaderGenerator::addShaderToProgram(Program* program, const Shaders& shaders)
{
    program->addShader(composeMain(shaders));
}

void ShaderGenerator::releaseGLObjects(State* state) const
{
    for (const auto& entry : _assemblies) entry.second->releaseGLObjects(state);
}
} // namespace osg
