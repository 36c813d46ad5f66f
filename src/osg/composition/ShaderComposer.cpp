#include <osg/ShaderComposer>

#include "ModeAssembly.h"
#include "PrimitiveModes.h"

namespace osg
{
ShaderComposer::ShaderComposer() = default;

ShaderComposer::ShaderComposer(const ShaderComposer& other, const CopyOp& copyop)
    : Object(other, copyop), _maxUnusedFrames(other._maxUnusedFrames)
{}

ShaderComposer::~ShaderComposer() = default;

Program* ShaderComposer::getOrCreateProgram(const ShaderComponents& components)
{
    std::vector<uint64_t> key;
    for (const ShaderComponent* component : components)
        if (component) key.insert(key.end(), {component->getSerialNumber(), component->getRevision()});

    const auto [entry, isNew] = _combinations.try_emplace(key);
    if (isNew)
        entry->second = assemble(components);
    else
        ++_counters.cacheHits;
    return entry->second;
}

ShaderAssembly* ShaderComposer::assemble(const ShaderComponents& components)
{
    const ref_ptr<ShaderAssembly> assembly =
        composition::assemble(*this, components, composition::primitiveSizeOf(components));
    if (!assembly) return nullptr;

    // Combinations that differ only in modes that were dropped have the same shaders, and so share a program.
    Shaders mains(assembly->getNumShaders());
    for (unsigned i = 0; i < mains.size(); ++i) mains[i] = assembly->getShader(i);
    const auto [entry, isNew] = _assemblies.try_emplace(mains, assembly);
    if (isNew)
    {
        ++_counters.programsMade;
        assembled(*assembly);
    }
    return entry->second.get();
}

Shader* ShaderComposer::composeMain(const Shaders& shaders)
{
    const ref_ptr<Shader> main = new ShaderMain(shaders);
    const auto [entry, isNew] = _mains.try_emplace({main->getType(), main->getShaderSource()}, main);
    _counters.shadersMade += isNew;
    return entry->second.get();
}

void ShaderComposer::addShaderToProgram(Program* program, const Shaders& shaders)
{
    program->addShader(composeMain(shaders));
}

void ShaderComposer::releaseUnused()
{
    const auto unused = [](const auto& entry) { return entry.second->referenceCount() == 1; };
    std::erase_if(_combinations, [&](const auto& entry) { return !entry.second || unused(entry); });
    std::erase_if(_assemblies, unused);
    std::erase_if(_mains, unused);
}

void ShaderComposer::releaseGLObjects(State* state) const
{
    for (const auto& entry : _assemblies) entry.second->releaseGLObjects(state);
}
} // namespace osg
