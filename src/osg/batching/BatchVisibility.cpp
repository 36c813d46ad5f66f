#include "BatchVisibility.h"

#include "osg/shaders/GlslText.h"

#include <algorithm>

namespace osg::batching
{
namespace
{
std::string allCodeOf(const ShaderComponent& component)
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

bool mentionsAny(const std::string& code, std::initializer_list<const char*> words)
{
    return std::ranges::any_of(words, [&](const char* word) { return glsl::mentions(code, word); });
}
} // namespace

bool couldNoticeBatch(const ShaderComponent& component)
{
    // An explicit location might be one of those that carry a batch's matrices.
    return mentionsAny(allCodeOf(component),
                       {"osg_ModelViewMatrix", "osg_ModelViewProjectionMatrix", "osg_NormalMatrix", "gl_InstanceID",
                        "gl_VertexID", "gl_PrimitiveID", "gl_PrimitiveIDIn", "location"});
}

bool couldNoticeInstanceMaterials(const ShaderComponent& component)
{
    // With @, a mode for several units may mean one of those whose inputs carry the materials.
    const std::string code = allCodeOf(component);
    return code.find("exCoord@") != std::string::npos ||
           mentionsAny(code,
                       {"osg_ff_Material", "osg_ff_BackMaterial", "texCoord4", "texCoord5", "texCoord6", "texCoord7",
                        "osg_MultiTexCoord4", "osg_MultiTexCoord5", "osg_MultiTexCoord6", "osg_MultiTexCoord7"});
}
} // namespace osg::batching
