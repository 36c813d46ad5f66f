// A Shader has no place for code by phase, so each phase is an injection at a position that no user would choose.
#include "osg/composition/ShaderPhases.h"

#include <algorithm>

namespace osg
{
namespace composition
{
namespace
{
float positionOf(Phase phase) { return -1e30f * float(1 + phase); }
} // namespace

std::string codeOf(const Shader& shader, Phase phase)
{
    const auto found = shader.getCodeInjectionMap().find(positionOf(phase));
    return found == shader.getCodeInjectionMap().end() ? std::string() : found->second;
}

void setCode(Shader& shader, Phase phase, const std::string& code)
{
    shader.getCodeInjectionMap().erase(positionOf(phase));
    if (!code.empty()) shader.addCodeInjection(positionOf(phase), code);
}

void addCode(Shader& shader, Phase phase, const std::string& code)
{
    const std::string earlier = codeOf(shader, phase);
    setCode(shader, phase, earlier.empty() || earlier.back() == '\n' ? earlier + code : earlier + '\n' + code);
}

Shader::CodeInjectionMap injectionsOf(const Shader& shader)
{
    Shader::CodeInjectionMap injections = shader.getCodeInjectionMap();
    for (int phase = 0; phase <= ShaderMode::MAIN; ++phase) injections.erase(positionOf(Phase(phase)));
    return injections;
}
} // namespace composition

void ShaderMode::addCode(Shader::Type stage, Phase phase, const std::string& code)
{
    const auto isOfStage = [stage](const ref_ptr<Shader>& shader) { return shader->getType() == stage; };
    auto found = std::find_if(_shaders.begin(), _shaders.end(), isOfStage);
    if (found == _shaders.end()) found = _shaders.insert(found, new Shader(stage));
    composition::addCode(**found, phase, code);
    dirtyComponent();
}
} // namespace osg
