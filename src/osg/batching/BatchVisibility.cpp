#include "BatchVisibility.h"

#include "osg/shaders/GlslText.h"

#include <algorithm>

namespace osg::batching
{
namespace
{
bool namesPerDrawValue(const std::string& code)
{
    // An explicit location might be one of those that carry a batch's matrices.
    constexpr const char* words[] = {"osg_ModelViewMatrix", "osg_ModelViewProjectionMatrix",
                                     "osg_NormalMatrix",    "gl_InstanceID",
                                     "gl_VertexID",         "gl_PrimitiveID",
                                     "gl_PrimitiveIDIn",    "location"};
    return std::ranges::any_of(words, [&](const char* word) { return glsl::mentions(code, word); });
}

bool namesPerDrawValue(const Shader& shader)
{
    std::string code = shader.getShaderSource();
    for (const auto phase : {Shader::FUNCTION, Shader::VARS, Shader::INIT, Shader::MAIN})
        code.append("\n").append(shader.getCode(phase));
    for (const auto& injection : shader.getCodeInjectionMap()) code.append("\n").append(injection.second);
    return namesPerDrawValue(code);
}
} // namespace

bool couldNoticeBatch(const ShaderComponent& component)
{
    for (unsigned i = 0; i < component.getNumShaders(); ++i)
        if (namesPerDrawValue(*component.getShader(i))) return true;
    return false;
}
} // namespace osg::batching
