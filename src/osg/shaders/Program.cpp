#include <osg/Program>

#include <osg/Notify>
#include <osg/State>

#include <algorithm>

namespace osg
{
void Program::ProgramBinary::assign(unsigned int size, const unsigned char* data)
{
    if (data)
        _data.assign(data, data + size);
    else
        allocate(size);
}

Program::Program() = default;

Program::Program(const Program& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _attribBindingList(other._attribBindingList),
      _fragDataBindingList(other._fragDataBindingList), _uniformBlockBindingList(other._uniformBlockBindingList),
      _programBinary(other._programBinary), _geometryVerticesOut(other._geometryVerticesOut),
      _geometryInputType(other._geometryInputType), _geometryOutputType(other._geometryOutputType),
      _feedbackmode(other._feedbackmode), _feedbackout(other._feedbackout)
{
    const bool deep = copyop.getCopyFlags() & CopyOp::DEEP_COPY_STATEATTRIBUTES;
    for (const ref_ptr<Shader>& shader : other._shaderList)
        addShader(deep ? static_cast<Shader*>(shader->clone(copyop)) : shader.get());
}

Program::~Program()
{
    for (const ref_ptr<Shader>& shader : _shaderList) shader->removeProgramRef(this);
}

int Program::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(Program, other)
    COMPARE_StateAttribute_Parameter(_shaderList.size())
    COMPARE_StateAttribute_Parameter(getName())
    for (std::size_t i = 0; i < _shaderList.size(); ++i)
        if (const int order = _shaderList[i]->compare(*rhs._shaderList[i])) return order;
    COMPARE_StateAttribute_Parameter(_attribBindingList)
    COMPARE_StateAttribute_Parameter(_fragDataBindingList)
    COMPARE_StateAttribute_Parameter(_uniformBlockBindingList)
    COMPARE_StateAttribute_Parameter(_geometryVerticesOut)
    COMPARE_StateAttribute_Parameter(_geometryInputType)
    COMPARE_StateAttribute_Parameter(_geometryOutputType)
    COMPARE_StateAttribute_Parameter(_feedbackmode)
    COMPARE_StateAttribute_Parameter(_feedbackout)
    return 0;
}

void Program::apply(State& state) const
{
    PerContextProgram* object = nullptr;
    if (!isFixedFunction() && state.get<GLExtensions>()->isGlslSupported)
    {
        object = getPCP(state);
        if (object->needsLink()) compileGLObjects(state);
        if (object->isLinked())
            object->useProgram();
        else
            object = nullptr;
    }
    state.setLastAppliedProgramObject(object);
}

void Program::compileGLObjects(State& state) const
{
    if (!isFixedFunction() && state.get<GLExtensions>()->isGlslSupported) getPCP(state)->linkProgram(state);
}

void Program::setThreadSafeRefUnref(bool threadSafe)
{
    StateAttribute::setThreadSafeRefUnref(threadSafe);
    for (const ref_ptr<Shader>& shader : _shaderList) shader->setThreadSafeRefUnref(threadSafe);
}

void Program::resizeGLObjectBuffers(unsigned int maxSize)
{
    for (const ref_ptr<Shader>& shader : _shaderList) shader->resizeGLObjectBuffers(maxSize);
    _pcpList.resize(maxSize);
}

void Program::releaseGLObjects(State* state) const
{
    for (const ref_ptr<Shader>& shader : _shaderList) shader->releaseGLObjects(state);
    if (state)
        _pcpList[state->getContextID()] = nullptr;
    else
        _pcpList.setAllElementsTo(nullptr);
}

void Program::dirtyProgram()
{
    for (unsigned i = 0; i < _pcpList.size(); ++i)
        if (_pcpList[i]) _pcpList[i]->requestLink();

    _shaderDefines.clear();
    for (const ref_ptr<Shader>& shader : _shaderList)
    {
        _shaderDefines.insert(shader->getShaderDefines().begin(), shader->getShaderDefines().end());
        _shaderDefines.insert(shader->getShaderRequirements().begin(), shader->getShaderRequirements().end());
    }
}

bool Program::addShader(Shader* shader)
{
    if (!shader || !shader->addProgramRef(this)) return false;
    _shaderList.emplace_back(shader);
    dirtyProgram();
    return true;
}

bool Program::removeShader(Shader* shader)
{
    if (!shader || !shader->removeProgramRef(this)) return false;
    std::erase_if(_shaderList, [shader](const ref_ptr<Shader>& held) { return held.get() == shader; });
    dirtyProgram();
    return true;
}

void Program::setParameter(GLenum name, GLint value)
{
    switch (name)
    {
    case GL_GEOMETRY_VERTICES_OUT:
    case GL_GEOMETRY_VERTICES_OUT_EXT: _geometryVerticesOut = value; break;
    case GL_GEOMETRY_INPUT_TYPE:
    case GL_GEOMETRY_INPUT_TYPE_EXT: _geometryInputType = value; break;
    case GL_GEOMETRY_OUTPUT_TYPE:
    case GL_GEOMETRY_OUTPUT_TYPE_EXT: _geometryOutputType = value; break;
    default: OSG_WARN << "Program \"" << getName() << "\" has no parameter " << name << std::endl; return;
    }
    dirtyProgram();
}

GLint Program::getParameter(GLenum name) const
{
    if (name == GL_GEOMETRY_VERTICES_OUT || name == GL_GEOMETRY_VERTICES_OUT_EXT) return _geometryVerticesOut;
    if (name == GL_GEOMETRY_INPUT_TYPE || name == GL_GEOMETRY_INPUT_TYPE_EXT) return _geometryInputType;
    if (name == GL_GEOMETRY_OUTPUT_TYPE || name == GL_GEOMETRY_OUTPUT_TYPE_EXT) return _geometryOutputType;
    OSG_WARN << "Program \"" << getName() << "\" has no parameter " << name << std::endl;
    return 0;
}

#define OSG_PROGRAM_BINDINGS(What, list)                                                                               \
    void Program::addBind##What(const std::string& name, GLuint index)                                                 \
    {                                                                                                                  \
        list[name] = index;                                                                                            \
        dirtyProgram();                                                                                                \
    }                                                                                                                  \
    void Program::removeBind##What(const std::string& name)                                                            \
    {                                                                                                                  \
        list.erase(name);                                                                                              \
        dirtyProgram();                                                                                                \
    }
OSG_PROGRAM_BINDINGS(AttribLocation, _attribBindingList)
OSG_PROGRAM_BINDINGS(FragDataLocation, _fragDataBindingList)
OSG_PROGRAM_BINDINGS(UniformBlock, _uniformBlockBindingList)
#undef OSG_PROGRAM_BINDINGS

void Program::addTransformFeedBackVarying(const std::string& name)
{
    _feedbackout.push_back(name);
    dirtyProgram();
}

void Program::removeTransformFeedBackVarying(const std::string& name)
{
    std::erase(_feedbackout, name);
    dirtyProgram();
}

bool Program::getGlProgramInfoLog(unsigned int contextID, std::string& log) const
{
    return contextID < _pcpList.size() && _pcpList[contextID] && _pcpList[contextID]->getGlProgramInfoLog(log);
}

Program::PerContextProgram* Program::getPCP(State& state) const
{
    state.initializeExtensionProcs();
    ref_ptr<ProgramObjects>& objects = _pcpList[state.getContextID()];
    if (!objects) objects = new ProgramObjects(this, state.getContextID());
    const std::string defines = state.getDefineString(_shaderDefines);
    PerContextProgram* object = objects->getPCP(defines);
    return object ? object : objects->createPerContextProgram(defines);
}

Program::PerContextProgram* Program::ProgramObjects::getPCP(const std::string& defines) const
{
    const auto found = std::ranges::find(
        _perContextPrograms, defines, [](const auto& object) -> auto& { return object->getDefineString(); });
    return found == _perContextPrograms.end() ? nullptr : found->get();
}

Program::PerContextProgram* Program::ProgramObjects::createPerContextProgram(const std::string& defines)
{
    _perContextPrograms.emplace_back(new PerContextProgram(_program, _contextID))->setDefineString(defines);
    return _perContextPrograms.back().get();
}

void Program::ProgramObjects::requestLink()
{
    for (const ref_ptr<PerContextProgram>& object : _perContextPrograms) object->requestLink();
}

bool Program::ProgramObjects::getGlProgramInfoLog(std::string& log) const
{
    log.clear();
    for (const ref_ptr<PerContextProgram>& object : _perContextPrograms)
        if (std::string part; object->getInfoLog(part)) log += part;
    return !log.empty();
}
} // namespace osg
