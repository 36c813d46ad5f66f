#include <osg/Shader>

#include "osg/gl/DeferredDelete.h"
#include "osg/util/WarnOnce.h"

#include <osg/State>

namespace osg
{
Shader::PerContextShader::PerContextShader(const Shader* shader, unsigned int contextID)
    : _shader(shader), _extensions(GLExtensions::Get(contextID, true)), _contextID(contextID)
{
    if (_extensions->isGlslSupported) _glShaderHandle = _extensions->glCreateShader(shader->getType());
}

Shader::PerContextShader::~PerContextShader() { gl::deleteLater(_contextID, gl::ObjectKind::Shader, _glShaderHandle); }

void Shader::PerContextShader::requestCompile()
{
    _needsCompile = true;
    _isCompiled = false;
}

void Shader::PerContextShader::compileShader(State& state)
{
    if (!_needsCompile) return;
    _needsCompile = false;

    std::string log = "the context has no such shader stage";
    if (_glShaderHandle)
    {
        const std::string source = _shader->createContextSource(state, _defineStr);
        const GLchar* text = source.c_str();
        _extensions->glShaderSource(_glShaderHandle, 1, &text, nullptr);
        _extensions->glCompileShader(_glShaderHandle);
        GLint compiled = GL_FALSE;
        _extensions->glGetShaderiv(_glShaderHandle, GL_COMPILE_STATUS, &compiled);
        _isCompiled = compiled == GL_TRUE;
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
