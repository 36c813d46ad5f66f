// Finds out what the GLSL of a component could read or write.
#pragma once

#include "osg/shaders/GlslText.h"

#include <osg/Shader>

#include <algorithm>

namespace osg::composition
{
inline std::string allCodeOf(const ShaderComponent& component)
{
    std::string code;
    for (unsigned i = 0; i < component.getNumShaders(); ++i)
    {
        const Shader& shader = *component.getShader(i);
        code.append("\n").append(shader.getShaderSource());
        for (const auto phase : {Shader::FUNCTION, Shader::VARS, Shader::INIT, Shader::MAIN})
            code.append("\n").append(shader.getCode(phase));
        for (const auto& injection : shader.getCodeInjectionMap()) code.append("\n").append(injection.second);
    }
    return code;
}

inline bool mentionsAny(const std::string& code, std::initializer_list<const char*> words)
{
    return std::ranges::any_of(words, [&](const char* word) { return glsl::mentions(code, word); });
}
} // namespace osg::composition
