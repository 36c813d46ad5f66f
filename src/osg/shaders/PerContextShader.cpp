#include <osg/Shader>

#include "ShaderSources.h"
#include "osg/gl/DeferredDelete.h"
#include "osg/util/WarnOnce.h"

#include <osg/State>

namespace osg
{
Shader::PerContextShader::PerContextShader(const Shader* shader, unsigned int contextID)
    : _shader(shader), _extensions(GLExtensions::Get(contextID, true)), _contextID(contextID)
{
    _glShaderHandle = glsl::createShader(*_extensions, shader->getType());
}

Shader::PerContextShader::~PerContextShader() { gl::deleteLater(_contextID, gl::ObjectKind::Shader, _glShaderHandle); }

void Shader::PerContextShader::requestCompile()
{
    _needsCompile = true;
    _isCompiled = _compileStarted = false;
}

void Shader::PerContextShader::startCompile(State& state)
{
    if (!_needsCompile || !_glShaderHandle || std::exchange(_compileStarted, true)) return;
    glsl::startCompile(*_extensions, _glShaderHandle, getContextSource(state));
}

void Shader::PerContextShader::compileShader(State& state)
{
    if (!_needsCompile) return;
    _needsCompile = false;

    // A Program translates its shaders together. This is for an application that compiles one by itself.
    if (!_extensions->isCompatibilityProfile && !glsl::isComposed(*_shader))
    {
        const oldglsl::Translator translator({glsl::unitOf(*_shader, 0, _defineStr, state)},
                                             glsl::targetOf(*_extensions, nullptr));
        if (const oldglsl::Translation translation = translator.translate({}); !translation.stages.empty())
        {
            const ref_ptr<const Shader> origin = _shader;
            _isCompiled = glsl::compileTranslated(*_extensions, _glShaderHandle, translation.stages[0],
                                                  translation.version, {&origin, 1});
            return;
        }
    }

    std::string log = "the context has no such shader stage";
    if (_glShaderHandle)
    {
        if (!_compileStarted) glsl::startCompile(*_extensions, _glShaderHandle, getContextSource(state));
        _isCompiled = glsl::hasCompiled(*_extensions, _glShaderHandle);
        if (_isCompiled) return;
        getInfoLog(log);
    }
    // One fault often reaches the compiler many times, under other defines or among other modes.
    warnOnce(_shader->describeFailure(log));
}

bool Shader::PerContextShader::getInfoLog(std::string& log) const
{
    return _glShaderHandle && _extensions->getShaderInfoLog(_glShaderHandle, log);
}

void Shader::PerContextShader::attachShader(GLuint program) const
{
    _extensions->glAttachShader(program, _glShaderHandle);
}

void Shader::PerContextShader::detachShader(GLuint program) const
{
    _extensions->glDetachShader(program, _glShaderHandle);
}

Shader::PerContextShader* Shader::ShaderObjects::getPCS(const std::string& defines) const
{
    for (const ref_ptr<PerContextShader>& object : _perContextShaders)
        if (object->getDefineString() == defines) return object.get();
    return nullptr;
}

Shader::PerContextShader* Shader::ShaderObjects::createPerContextShader(const std::string& defines)
{
    PerContextShader* object = _perContextShaders.emplace_back(new PerContextShader(_shader, _contextID)).get();
    object->setDefineString(defines);
    return object;
}

void Shader::ShaderObjects::requestCompile()
{
    for (const ref_ptr<PerContextShader>& object : _perContextShaders) object->requestCompile();
}
} // namespace osg
