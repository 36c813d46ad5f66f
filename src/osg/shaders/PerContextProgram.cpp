#include <osg/Program>

#include "ProgramStore.h"
#include "ShaderSources.h"
#include "osg/gl/DeferredDelete.h"
#include "osg/oldglsl/ReservedNames.h"
#include "osg/pipeline/Pipeline.h"
#include "osg/pipeline/ProgramVariants.h"
#include "osg/util/WarnOnce.h"

#include <osg/Notify>
#include <osg/State>

#include <algorithm>

namespace osg
{
namespace
{
GLint programInteger(const GLExtensions& gl, GLuint program, GLenum name)
{
    GLint value = 0;
    gl.glGetProgramiv(program, name, &value);
    return value;
}

struct ActiveVariable
{
    std::string name;
    GLenum type = 0;
    GLint size = 0;
};

/// `query` is glGetActiveUniform or glGetActiveAttrib.
std::vector<ActiveVariable> activeVariables(GLuint program, GLint count, GLint longestName,
                                            PFNGLGETACTIVEUNIFORMPROC query)
{
    std::vector<ActiveVariable> variables(count);
    for (GLint i = 0; i < count; ++i)
    {
        ActiveVariable& variable = variables[i];
        variable.name.resize(longestName);
        GLsizei length = 0;
        query(program, i, longestName, &length, &variable.size, &variable.type, variable.name.data());
        variable.name.resize(length);
        if (variable.name.ends_with("[0]")) variable.name.resize(length - 3);
    }
    return variables;
}

/// Null on a compatibility context, and for a composed program.
pipeline::ProgramVariant* variantDataOf(const Program::PerContextProgram& program)
{
    auto* inputs = static_cast<pipeline::ProgramInputs*>(program.pipelineData().get());
    return inputs ? inputs->asVariant() : nullptr;
}

/// A later variant comes with its data.
ref_ptr<pipeline::ProgramInputs> dataForLink(const Program::PerContextProgram& program, State& state)
{
    pipeline::ProgramVariant* variant = variantDataOf(program);
    if (variant && variant->family() && !variant->isFirst()) return variant;
    if (variant) variant->leaveFamily();
    if (glsl::isComposed(*program.getProgram())) return new pipeline::ProgramInputs(pipeline::standardLayout);
    if (state.get<GLExtensions>()->isCompatibilityProfile)
        return new pipeline::ProgramInputs(pipeline::shared(pipeline::layoutOfAliases(state)));
    return pipeline::ProgramFamily::found(program, state);
}

/// The shader objects of one link, which stay attached for as long as this lives.
class AttachedShaders
{
public:
    AttachedShaders(const GLExtensions& gl, GLuint program) : _gl(gl), _program(program) {}
    ~AttachedShaders()
    {
        for (const GLuint shader : _shaders) _gl.glDetachShader(_program, shader);
    }
    AttachedShaders(const AttachedShaders&) = delete;
    AttachedShaders& operator=(const AttachedShaders&) = delete;

    bool attachAsWritten(const Program& program, State& state)
    {
        for (unsigned i = 0; i < program.getNumShaders(); ++i)
        {
            Shader::PerContextShader* object = program.getShader(i)->getPCS(state);
            if (!object) continue;
            object->compileShader(state);
            if (!object->isCompiled()) return false;
            _gl.glAttachShader(_program, _shaders.emplace_back(object->getHandle()));
        }
        return !_shaders.empty();
    }

    void attachUnfinished(const Program& program, State& state)
    {
        for (unsigned i = 0; i < program.getNumShaders(); ++i)
        {
            Shader::PerContextShader* object = program.getShader(i)->getPCS(state);
            if (!object || !object->getHandle()) continue;
            object->startCompile(state);
            _gl.glAttachShader(_program, _shaders.emplace_back(object->getHandle()));
        }
    }

    bool attachTranslated(const oldglsl::Translation& translation, const pipeline::ProgramFamily& family)
    {
        for (const oldglsl::TranslatedStage& stage : translation.stages)
        {
            const GLuint shader = glsl::createShader(_gl, stage.stage);
            const bool compiled = glsl::compileTranslated(_gl, shader, stage, translation.version, family.shaders());
            if (compiled) _gl.glAttachShader(_program, _shaders.emplace_back(shader));
            // OpenGL keeps it until it is detached.
            _gl.glDeleteShader(shader);
            if (!compiled) return false;
        }
        return true;
    }

private:
    const GLExtensions& _gl;
    GLuint _program;
    std::vector<GLuint> _shaders;
};

/// Later bindings replace earlier ones.
void bindAttributes(const Program::PerContextProgram& program, const State& state)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    const pipeline::ProgramVariant* variant = variantDataOf(program);
    const auto bind = [&](const std::string& name, GLuint location) {
        gl.glBindAttribLocation(program.getHandle(), location, name.c_str());
        if (variant) gl.glBindAttribLocation(program.getHandle(), location, (oldglsl::userPrefix + name).c_str());
    };
    for (const auto& [name, location] : state.getAttributeBindingList()) bind(name, location);
    for (const auto& [name, location] : program.getProgram()->getAttribBindingList()) bind(name, location);
    // The application may have asked where the linker put its inputs.
    if (variant && !variant->isFirst())
        for (const auto& [name, input] : variant->family()->first().getActiveAttribs()) bind(name, input._location);

    const pipeline::VertexLayout& layout = pipeline::ProgramInputs::of(program, gl).layout();
    for (unsigned slot = 0; slot < pipeline::VertexSlotCount; ++slot)
        if (layout.locations[slot] != pipeline::VertexLayout::nowhere &&
            !program.getProgram()->getAttribBindingList().contains("osg_" + pipeline::nameOfSlot(slot)))
            bind("osg_" + pipeline::nameOfSlot(slot), layout.locations[slot]);
}

glsl::ProgramStore storeOf(const Program& program, State& state)
{
    std::string recipe;
    for (unsigned i = 0; i < program.getNumShaders(); ++i)
        if (const Shader::PerContextShader* object = program.getShader(i)->getPCS(state))
            recipe.append(program.getShader(i)->getTypename()).append("\n").append(object->getContextSource(state));
    for (const auto* bindings :
         {&state.getAttributeBindingList(), &program.getAttribBindingList(), &program.getFragDataBindingList()})
        for (const auto& [name, location] : *bindings) recipe += name + ' ' + std::to_string(location) + '\n';
    return {*state.get<GLExtensions>(), state.getPipeline().settings().getProgramCache(), recipe};
}
} // namespace

Program::PerContextProgram::PerContextProgram(const Program* program, unsigned int contextID, GLuint programHandle)
    : _program(program), _extensions(GLExtensions::Get(contextID, true)), _glProgramHandle(programHandle),
      _contextID(contextID), _ownsProgramHandle(programHandle == 0)
{
    if (_ownsProgramHandle && _extensions->isGlslSupported) _glProgramHandle = _extensions->glCreateProgram();
}

Program::PerContextProgram::~PerContextProgram()
{
    if (pipeline::ProgramVariant* variant = variantDataOf(*this)) variant->leaveFamily();
    if (_ownsProgramHandle) gl::deleteLater(_contextID, gl::ObjectKind::Program, _glProgramHandle);
}

void Program::PerContextProgram::requestLink()
{
    _needsLink = true;
    _isLinked = _linkStarted = false;
}

void Program::PerContextProgram::startLink(State& state)
{
    if (!_needsLink || !_glProgramHandle || _linkStarted) return;
    if (!glsl::isComposed(*_program) || _program->getProgramBinary()) return;
    _linkStarted = true;
    const glsl::ProgramStore store = storeOf(*_program, state);
    _cameFromStore = store.load(_glProgramHandle);
    if (_cameFromStore) return;

    _pipelineData = dataForLink(*this, state);
    AttachedShaders shaders(*_extensions, _glProgramHandle);
    shaders.attachUnfinished(*_program, state);
    bindLocations(state);
    if (store.isEnabled())
        _extensions->glProgramParameteri(_glProgramHandle, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    _extensions->glLinkProgram(_glProgramHandle);
}

// A link that has failed is repeated step by step, which finds the shader to report.
bool Program::PerContextProgram::finishStartedLink(State& state)
{
    if (!std::exchange(_linkStarted, false)) return false;
    if (programInteger(*_extensions, _glProgramHandle, GL_LINK_STATUS) != GL_TRUE) return false;
    if (!_cameFromStore) storeOf(*_program, state).save(_glProgramHandle);
    return true;
}

void Program::PerContextProgram::linkProgram(State& state)
{
    if (!_needsLink || !_glProgramHandle) return;
    startLink(state);
    _needsLink = false;
    const ref_ptr<pipeline::ProgramInputs> data = dataForLink(*this, state);
    _pipelineData = data;
    _uniformSlots.clear();
    _uniformInfoMap.clear();
    _attribInfoMap.clear();
    _uniformBlockMap.clear();

    _loadedBinary = (!data->asVariant() || data->asVariant()->isFirst()) && linkBinary();
    _isLinked = _loadedBinary || finishStartedLink(state) || linkShaders(state);
    if (!_isLinked) return;
    readUniforms();
    readUniformBlocks();
    readAttributes();
    data->read(*this, *_extensions);
}

bool Program::PerContextProgram::linkBinary()
{
    const ProgramBinary* binary = _program->getProgramBinary();
    if (!binary || binary->getSize() == 0 || !_extensions->isGetProgramBinarySupported) return false;
    _extensions->glProgramBinary(_glProgramHandle, binary->getFormat(), binary->getData(), binary->getSize());
    return programInteger(*_extensions, _glProgramHandle, GL_LINK_STATUS) == GL_TRUE;
}

bool Program::PerContextProgram::linkShaders(State& state)
{
    AttachedShaders shaders(*_extensions, _glProgramHandle);
    const pipeline::ProgramVariant* variant = variantDataOf(*this);
    const bool isTranslated = variant && !variant->translation().stages.empty();
    if (isTranslated ? !shaders.attachTranslated(variant->translation(), *variant->family())
                     : !shaders.attachAsWritten(*_program, state))
        return false;
    bindLocations(state);
    _extensions->glLinkProgram(_glProgramHandle);
    if (programInteger(*_extensions, _glProgramHandle, GL_LINK_STATUS) == GL_TRUE) return true;

    std::string log;
    getInfoLog(log);
    warnOnce("Program \"" + _program->getName() + "\" does not link:\n" + oldglsl::withUsersNames(log));
    return false;
}

void Program::PerContextProgram::bindLocations(State& state)
{
    const GLExtensions& gl = *_extensions;
    bindAttributes(*this, state);
    if (gl.glBindFragDataLocation)
        for (const auto& [name, index] : _program->_fragDataBindingList)
            gl.glBindFragDataLocation(_glProgramHandle, index, name.c_str());

    if (!_program->_feedbackout.empty() && gl.glTransformFeedbackVaryings)
    {
        std::vector<const GLchar*> names(_program->_feedbackout.size());
        std::ranges::transform(_program->_feedbackout, names.begin(), [](const auto& name) { return name.c_str(); });
        gl.glTransformFeedbackVaryings(_glProgramHandle, names.size(), names.data(), _program->_feedbackmode);
    }
    if (gl.isGeometryShader4Supported && gl.hasExtension("GL_EXT_geometry_shader4"))
        for (const GLenum name :
             {GL_GEOMETRY_VERTICES_OUT_EXT, GL_GEOMETRY_INPUT_TYPE_EXT, GL_GEOMETRY_OUTPUT_TYPE_EXT})
            gl.glProgramParameteri(_glProgramHandle, name, _program->getParameter(name));
    if (_program->getProgramBinary() && gl.isGetProgramBinarySupported)
        gl.glProgramParameteri(_glProgramHandle, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
}

void Program::PerContextProgram::readUniforms()
{
    const GLExtensions& gl = *_extensions;
    for (const ActiveVariable& uniform :
         activeVariables(_glProgramHandle, programInteger(gl, _glProgramHandle, GL_ACTIVE_UNIFORMS),
                         programInteger(gl, _glProgramHandle, GL_ACTIVE_UNIFORM_MAX_LENGTH), gl.glGetActiveUniform))
    {
        const GLint location = gl.glGetUniformLocation(_glProgramHandle, uniform.name.c_str());
        if (location < 0 || uniform.name.starts_with(oldglsl::builtInPrefix)) continue;
        _uniformInfoMap[Uniform::getNameID(oldglsl::withUsersNames(uniform.name))] = {location, uniform.type,
                                                                                      uniform.size};
    }
    for (const auto& [nameID, info] : _uniformInfoMap) _uniformSlots.push_back({nameID, info._location, 0, nullptr});
}

void Program::PerContextProgram::readUniformBlocks()
{
    const GLExtensions& gl = *_extensions;
    if (!gl.isUniformBufferObjectSupported) return;
    std::string name(programInteger(gl, _glProgramHandle, GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH), '\0');
    for (GLint i = programInteger(gl, _glProgramHandle, GL_ACTIVE_UNIFORM_BLOCKS); i-- > 0;)
    {
        GLsizei length = 0;
        GLint size = 0;
        gl.glGetActiveUniformBlockName(_glProgramHandle, i, name.size(), &length, name.data());
        gl.glGetActiveUniformBlockiv(_glProgramHandle, i, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
        _uniformBlockMap[name.substr(0, length)] = UniformBlockInfo(i, size);
    }
    for (const auto& [block, binding] : _program->_uniformBlockBindingList)
        if (const auto found = _uniformBlockMap.find(block); found != _uniformBlockMap.end())
            gl.glUniformBlockBinding(_glProgramHandle, found->second._index, binding);
}

void Program::PerContextProgram::readAttributes()
{
    const GLExtensions& gl = *_extensions;
    for (const ActiveVariable& input :
         activeVariables(_glProgramHandle, programInteger(gl, _glProgramHandle, GL_ACTIVE_ATTRIBUTES),
                         programInteger(gl, _glProgramHandle, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH), gl.glGetActiveAttrib))
    {
        const GLint location = gl.glGetAttribLocation(_glProgramHandle, input.name.c_str());
        if (location >= 0) _attribInfoMap[oldglsl::withUsersNames(input.name)] = {location, input.type, input.size};
    }
}

bool Program::PerContextProgram::validateProgram()
{
    _extensions->glValidateProgram(_glProgramHandle);
    if (programInteger(*_extensions, _glProgramHandle, GL_VALIDATE_STATUS) == GL_TRUE) return true;
    std::string log;
    getInfoLog(log);
    OSG_WARN << "Program \"" << _program->getName() << "\" cannot run in this state:\n" << log << std::endl;
    return false;
}

bool Program::PerContextProgram::getInfoLog(std::string& log) const
{
    return _glProgramHandle && _extensions->getProgramInfoLog(_glProgramHandle, log);
}

Program::ProgramBinary* Program::PerContextProgram::compileProgramBinary(State& state)
{
    linkProgram(state);
    if (!_isLinked || !_extensions->isGetProgramBinarySupported) return nullptr;
    const GLint size = programInteger(*_extensions, _glProgramHandle, GL_PROGRAM_BINARY_LENGTH);
    if (size <= 0) return nullptr;
    auto* binary = new ProgramBinary;
    binary->allocate(size);
    GLenum format = 0;
    _extensions->glGetProgramBinary(_glProgramHandle, size, nullptr, &format, binary->getData());
    binary->setFormat(format);
    return binary;
}

void Program::PerContextProgram::useProgram() const { _extensions->glUseProgram(_glProgramHandle); }

void Program::PerContextProgram::resetAppliedUniforms() const
{
    for (UniformSlot& slot : _uniformSlots) slot.applied = nullptr;
}

void Program::PerContextProgram::upload(UniformSlot& slot, const Uniform& uniform) const
{
    if (slot.applied.get() == &uniform && slot.modifiedCount == uniform.getModifiedCount()) return;
    uniform.apply(_extensions.get(), slot.location);
    slot.applied = &uniform;
    slot.modifiedCount = uniform.getModifiedCount();
}

void Program::PerContextProgram::apply(const Uniform& uniform) const
{
    const auto slot = std::ranges::lower_bound(_uniformSlots, uniform.getNameID(), {}, &UniformSlot::nameID);
    if (slot == _uniformSlots.end() || slot->nameID != uniform.getNameID()) return;
    upload(*slot, uniform);
    if (const pipeline::ProgramVariant* variant = variantDataOf(*this); variant && variant->family())
        variant->family()->rememberUniform(uniform);
}

void Program::PerContextProgram::applyUniforms(const State& state) const
{
    for (UniformSlot& slot : _uniformSlots)
        if (const Uniform* uniform = state.getCurrentUniform(slot.nameID)) upload(slot, *uniform);
}

GLint Program::PerContextProgram::getUniformLocation(unsigned int nameID) const
{
    const auto found = _uniformInfoMap.find(nameID);
    return found == _uniformInfoMap.end() ? -1 : found->second._location;
}

GLint Program::PerContextProgram::getAttribLocation(const std::string& name) const
{
    const auto found = _attribInfoMap.find(name);
    return found == _attribInfoMap.end() ? -1 : found->second._location;
}
} // namespace osg
