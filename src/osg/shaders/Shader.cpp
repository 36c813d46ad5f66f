#include <osg/Shader>

#include "GlslText.h"
#include "ShaderSources.h"

#include <osg/Notify>
#include <osg/Program>
#include <osg/State>

#include <atomic>
#include <fstream>
#include <mutex>
#include <optional>
#include <tuple>

namespace osg
{
namespace
{
std::atomic<uint64_t> latestShaderRevision{0};

constexpr std::pair<Shader::Type, const char*> shaderTypeNames[] = {
    {Shader::VERTEX, "VERTEX"},     {Shader::TESSCONTROL, "TESSCONTROL"}, {Shader::TESSEVALUATION, "TESSEVALUATION"},
    {Shader::GEOMETRY, "GEOMETRY"}, {Shader::FRAGMENT, "FRAGMENT"},       {Shader::COMPUTE, "COMPUTE"}};

std::optional<std::string> readWholeFile(const std::string& fileName)
{
    std::ifstream file(fileName, std::ios::binary);
    std::string contents;
    for (char block[4096]; file.read(block, sizeof block) || file.gcount() > 0;) contents.append(block, file.gcount());
    if (file.eof()) return contents;
    OSG_WARN << "Cannot read shader file \"" << fileName << "\": " << strerror(errno) << std::endl;
    return std::nullopt;
}

/// The scan is by plain text, so a pragma in a comment counts: existing shaders rely on that.
void readDefinePragmas(std::string_view source, ShaderDefines& imports, ShaderDefines& requirements)
{
    for (std::string_view line : glsl::splitLines(source))
    {
        const std::size_t pragma = line.find("#pragma");
        const std::size_t open = line.find('(', pragma), close = line.find(')', open);
        if (close == std::string_view::npos) continue;
        const bool required = glsl::trim(line.substr(pragma + 7, open - pragma - 7)) == "requires";
        for (const glsl::Token& token : glsl::tokenize(std::string(line.substr(open + 1, close - open - 1))))
            if (token.text != ",") (required ? requirements : imports).emplace(token.text);
    }
}

} // namespace

void ShaderBinary::assign(unsigned int size, const unsigned char* data)
{
    allocate(size);
    if (data) _data.assign(data, data + size);
}

ShaderBinary* ShaderBinary::readShaderBinaryFile(const std::string& fileName)
{
    const std::optional<std::string> contents = readWholeFile(fileName);
    if (!contents) return nullptr;
    auto* binary = new ShaderBinary;
    binary->_data.assign(contents->begin(), contents->end());
    return binary;
}

Shader::Shader(Type type) : _type(type) {}

Shader::Shader(Type type, const std::string& source) : _type(type) { setShaderSource(source); }

Shader::Shader(Type type, ShaderBinary* binary) : _type(type), _shaderBinary(binary) {}

Shader::Shader(const Shader& other, const CopyOp& copyop)
    : Object(other, copyop), _type(other._type), _shaderFileName(other._shaderFileName),
      _shaderSource(other._shaderSource), _shaderBinary(other._shaderBinary),
      _codeInjectionMap(other._codeInjectionMap), _shaderDefinesMode(other._shaderDefinesMode),
      _shaderDefines(other._shaderDefines), _shaderRequirements(other._shaderRequirements)
{
    std::ranges::copy(other._code, _code);
}

Shader::~Shader() = default;

int Shader::compare(const Shader& other) const
{
    const auto fields = [](const Shader& s) {
        return std::tuple(s._type, std::string_view(s.getName()), std::string_view(s._shaderSource),
                          s._shaderBinary.get(), std::tie(s._code[0], s._code[1], s._code[2], s._code[3]),
                          std::tie(s._codeInjectionMap));
    };
    const auto order = fields(*this) <=> fields(other);
    return std::is_lt(order) ? -1 : std::is_gt(order);
}

bool Shader::setType(Type type)
{
    if (_type != UNDEFINED && _type != type)
    {
        OSG_WARN << "Shader \"" << getName() << "\" is a " << getTypename() << " shader and cannot change its type"
                 << std::endl;
        return false;
    }
    _type = type;
    dirtyShader();
    return true;
}

const char* Shader::getTypename() const
{
    for (const auto& [type, name] : shaderTypeNames)
        if (type == _type) return name;
    return "UNDEFINED";
}

Shader::Type Shader::getTypeId(const std::string& name)
{
    for (const auto& [type, typeName] : shaderTypeNames)
        if (name == typeName) return type;
    return UNDEFINED;
}

void Shader::setShaderSource(const std::string& source)
{
    _shaderSource = source;
    if (_shaderDefinesMode == USE_SHADER_PRAGMA)
    {
        _shaderDefines.clear();
        _shaderRequirements.clear();
        readDefinePragmas(source, _shaderDefines, _shaderRequirements);
    }
    dirtyShader();
}

void Shader::setShaderDefines(const ShaderDefines& names)
{
    _shaderDefines = names;
    dirtyShader();
}

void Shader::setShaderRequirements(const ShaderDefines& names)
{
    _shaderRequirements = names;
    dirtyShader();
}

Shader* Shader::readShaderFile(Type type, const std::string& fileName)
{
    ref_ptr<Shader> shader = new Shader(type);
    return shader->loadShaderSourceFromFile(fileName) ? shader.release() : nullptr;
}

bool Shader::loadShaderSourceFromFile(const std::string& fileName)
{
    const std::optional<std::string> source = readWholeFile(fileName);
    if (!source) return false;
    _shaderFileName = fileName;
    setShaderSource(*source);
    return true;
}

void Shader::addCodeInjection(float position, const std::string& code)
{
    _codeInjectionMap.emplace(position, code);
    dirtyShader();
}

void Shader::addCode(Phase phase, const std::string& code)
{
    const std::string& before = _code[phase];
    setCode(phase, before.empty() || before.back() == '\n' ? before + code : before + '\n' + code);
}

void Shader::setCode(Phase phase, const std::string& code)
{
    _code[phase] = code;
    dirtyShader();
}

uint64_t Shader::getLatestRevision() { return latestShaderRevision.load(std::memory_order_relaxed); }

uint64_t Shader::nextRevision() { return ++latestShaderRevision; }

void Shader::dirtyShader()
{
    _revision = nextRevision();
    for (unsigned i = 0; i < _pcsList.size(); ++i)
        if (_pcsList[i]) _pcsList[i]->requestCompile();

    const std::lock_guard lock(_programSetMutex);
    for (Program* program : _programSet) program->dirtyProgram();
}

bool Shader::addProgramRef(Program* program)
{
    const std::lock_guard lock(_programSetMutex);
    return _programSet.insert(program).second;
}

bool Shader::removeProgramRef(Program* program)
{
    const std::lock_guard lock(_programSetMutex);
    return _programSet.erase(program) != 0;
}

void Shader::compileShader(State& state) const
{
    if (PerContextShader* object = getPCS(state)) object->compileShader(state);
}

void Shader::resizeGLObjectBuffers(unsigned int maxSize) { _pcsList.resize(maxSize); }

void Shader::releaseGLObjects(State* state) const
{
    if (state)
        _pcsList[state->getContextID()] = nullptr;
    else
        _pcsList.setAllElementsTo(nullptr);
}

Shader::PerContextShader* Shader::getPCS(State& state) const
{
    if (!glsl::takesPart(*this, state)) return nullptr;

    state.initializeExtensionProcs();
    ref_ptr<ShaderObjects>& objects = _pcsList[state.getContextID()];
    if (!objects) objects = new ShaderObjects(this, state.getContextID());
    const std::string defines = state.getDefineString(_shaderDefines);
    PerContextShader* object = objects->getPCS(defines);
    return object ? object : objects->createPerContextShader(defines);
}

std::string Shader::createContextSource(State& state, const std::string& defines) const
{
    std::string source = glsl::substituteSettings(_shaderSource, *state.getActiveDisplaySettings());
    if (_type == VERTEX) state.convertVertexShaderSourceToOsgBuiltIns(source);

    const glsl::SplitSource split = glsl::splitDirectives(source, false);
    // Before GLSL 3.30, ES aside, the directive numbers itself and not the line after it.
    const bool numbersNextLine = split.version >= 300 || state.get<GLExtensions>()->isEsProfile;
    return split.versionLine + defines + (numbersNextLine ? "#line 1\n" : "#line 0\n") + split.body;
}

std::string Shader::describeFailure(const std::string& log) const { return glsl::failureMessage(*this, log); }
} // namespace osg
