// Programs, shaders and uniforms.
#include "Parts.h"

#include "osgDB/serialization/FileFormat.h"

#include <osg/FragmentProgram>
#include <osg/Program>
#include <osg/VertexProgram>
#include <osgDB/FileUtils>

#include <sstream>

namespace osgDB::dotosg
{

namespace
{

using osg::Uniform;

const Names shaderTypes =
    NAMES(osg::Shader::Type, VERTEX, TESSCONTROL, TESSEVALUATION, GEOMETRY, FRAGMENT, COMPUTE, UNDEFINED);

/// Empty, after a warning, if the file cannot be read.
std::string loadSource(Fields& io, const std::string& name)
{
    std::ifstream file;
    if (const std::string path = findDataFile(name, io.options()); fileType(path) == REGULAR_FILE)
        file.open(path, std::ios::binary);
    if (!file.is_open()) io.warn("the shader file " + serialization::excerpt(name) + " cannot be read");
    std::ostringstream bytes;
    bytes << file.rdbuf();
    std::string source = std::move(bytes).str();
    if (source.starts_with("\xEF\xBB\xBF")) source.erase(0, 3);
    return source;
}

/// The lines themselves, or the name of a file that has them, which goes to `fileName`.
bool sourceCode(Fields& io, std::string& source, std::string& fileName)
{
    if (!io.old("file", {spelt(Value::Word, fileName)})) return io.code("code", source);
    source = loadSource(io, fileName);
    return true;
}

void writeShaderFile(Fields& io, const osg::Shader& self)
{
    SideFile side = sideFile(io.out(), self.getFileName(), &Output::getShaderFileNameForOutput);
    if (!(std::ofstream(side.path, std::ios::binary) << self.getShaderSource()).flush())
        throw Failure("the shader " + side.name + " cannot be written");
    io.field("file", {side.name});
}

bool hasInjectedCode(const osg::Shader& self)
{
    for (auto phase : {self.FUNCTION, self.VARS, self.INIT, self.MAIN})
        if (!self.getCode(phase).empty()) return true;
    return !self.getCodeInjectionMap().empty();
}

RECORD(osg, Shader, "Object Shader")
{
    CHOICE("type", Type, shaderTypes);
    LOST(hasInjectedCode(self), "a Shader's injected code");
    LOST(self.getShaderBinary(), "shader binaries");
    LOST(self.getShaderDefinesMode() != self.USE_SHADER_PRAGMA, "defines that a shader does not name in its source");
    if (io.writing() && io.out().getOutputShaderFiles() && !io.out().getFileName().empty())
        return writeShaderFile(io, self);

    LOST(!self.getFileName().empty(), "a shader's file name, though it keeps the source");
    std::string source = io.writing() ? self.getShaderSource() : "", fileName;
    if (!sourceCode(io, source, fileName)) return;
    self.setShaderSource(source);
    self.setFileName(fileName);
}

void attributeBindings(Fields& io, osg::Program& self)
{
    const auto binding = [&](std::string name, unsigned int index) {
        constexpr std::string_view keyword = "AttribBindingLocation";
        const Value word = spelt(Value::Word, name);
        if (io.old(keyword, {index, word}) || io.field(keyword, {word, index})) self.addBindAttribLocation(name, index);
    };
    if (io.reading()) return binding({}, 0);
    for (const auto& [name, index] : self.getAttribBindingList()) binding(name, index);
}

RECORD(osg, Program, "Object StateAttribute Program")
{
    const auto parameter = [&](const char* keyword, GLenum name, const Names* names) {
        if (GLint value = self.getParameter(name); io.field(keyword, {names ? named(value, *names) : Value(value)}))
            self.setParameter(name, value);
    };
    parameter("GeometryVerticesOut", GL_GEOMETRY_VERTICES_OUT_EXT, nullptr);
    parameter("GeometryInputType", GL_GEOMETRY_INPUT_TYPE_EXT, &primitiveModes);
    parameter("GeometryOutputType", GL_GEOMETRY_OUTPUT_TYPE_EXT, &primitiveModes);
    attributeBindings(io, self);
    io.hint("num_shaders", self.getNumShaders());
    io.objects<osg::Shader>(
        self.getNumShaders(), [&](unsigned int i) { return self.getShader(i); },
        [&](osg::Shader* shader) { self.addShader(shader); });
    LOST(!self.getFragDataBindingList().empty() || !self.getUniformBlockBindingList().empty(),
         "the bindings of fragment data and uniform blocks");
    LOST(self.getNumTransformFeedBackVaryings() > 0, "transform feedback");
    LOST(self.getProgramBinary(), "shader binaries");
}

/// The fields of a VertexProgram or FragmentProgram. True if it has read the source.
template<class Assembly> bool assemblyProgram(Fields& io, Assembly& self, std::string& source)
{
    const auto parameter = [&](unsigned int index, osg::Vec4 value) {
        if (io.field("ProgramLocalParameter", {index, value})) self.setProgramLocalParameter(index, value);
    };
    const auto matrix = [&](unsigned int mode, osg::Matrixd value) {
        if ((io.field("Matrix", {mode}) || io.writing()) && io.matrix("Matrix", value)) self.setMatrix(mode, value);
    };
    if (io.reading())
    {
        parameter(0, {});
        matrix(0, {});
    }
    else
    {
        for (const auto& [index, value] : self.getLocalParameters()) parameter(index, value);
        for (const auto& [mode, value] : self.getMatrices()) matrix(mode, value);
    }
    std::string fileName;
    return sourceCode(io, source, fileName);
}

RECORD(osg, VertexProgram, "Object StateAttribute VertexProgram")
{
    std::string source = io.writing() ? self.getVertexProgram() : "";
    if (assemblyProgram(io, self, source)) self.setVertexProgram(source);
}

RECORD(osg, FragmentProgram, "Object StateAttribute FragmentProgram")
{
    std::string source = io.writing() ? self.getFragmentProgram() : "";
    if (assemblyProgram(io, self, source)) self.setFragmentProgram(source);
}

/// Null for the 64-bit integers, which the format lacks.
osg::Array* valuesOf(Uniform& self)
{
    for (osg::Array* array : std::initializer_list<osg::Array*>{self.getFloatArray(), self.getDoubleArray(),
                                                                self.getIntArray(), self.getUIntArray()})
        if (array) return array;
    return nullptr;
}

void setValues(Uniform& self, unsigned int elements, osg::Array* values)
{
    // Checked first, because the number of elements allocates.
    const std::uint64_t needed = std::uint64_t(elements) * Uniform::getTypeNumComponents(self.getType());
    if (!values || elements == 0 || values->getNumElements() != needed || values->getDataSize() != 1 ||
        values->getDataType() != Uniform::getInternalArrayType(self.getType()))
        throw Failure("the values do not fit " + std::to_string(elements) + " of " +
                      Uniform::getTypename(self.getType()));
    self.setNumElements(elements);
    if (auto* floats = dynamic_cast<osg::FloatArray*>(values)) self.setArray(floats);
    if (auto* doubles = dynamic_cast<osg::DoubleArray*>(values)) self.setArray(doubles);
    if (auto* integers = dynamic_cast<osg::IntArray*>(values)) self.setArray(integers);
    if (auto* naturals = dynamic_cast<osg::UIntArray*>(values)) self.setArray(naturals);
}

/// One element as bare numbers, or as a Matrix.
void readOldValue(Fields& io, Uniform& self)
{
    self.setNumElements(1);
    osg::Array* values = valuesOf(self);
    if (osg::Matrixd matrix; self.getType() == Uniform::FLOAT_MAT4 && io.matrix("Matrix", matrix))
        self.set(osg::Matrixf(matrix));
    else if (values)
        io.values({{self.getFloatArray() || self.getDoubleArray() ? Value::Real : Value::Signed,
                    const_cast<void*>(values->getDataPointer()), values->getElementSize(), values->getNumElements()}});
    self.dirty();
}

void readUniformValue(Fields& io, Uniform& self)
{
    Input& in = io.in();
    const int start = io.at("type") ? 1 : 0;
    const bool isTwoWords = in[start].matchWord("unsigned") && in[start + 1].matchWord("int");
    const Uniform::Type type = isTwoWords ? Uniform::UNSIGNED_INT : Uniform::getTypeId(in[start].getText());
    if (type == Uniform::UNDEFINED || self.getType() != Uniform::UNDEFINED) return;
    in += start + (isTwoWords ? 2 : 1);
    self.setType(type);

    const bool hasArray = in[1].getText().ends_with("Array") || in[1].matchWord("UniqueID") || in[1].matchWord("Use");
    if (!hasArray) return readOldValue(io, self);
    unsigned int elements = 0;
    const osg::ref_ptr<osg::Array> values = io.array({}, {elements}, nullptr);
    setValues(self, elements, values.get());
}

RECORD(osg, Uniform, "Object Uniform")
{
    if (io.reading())
        readUniformValue(io, self);
    else if (const osg::Array* values = valuesOf(self))
    {
        std::string type = Uniform::getTypename(self.getType());
        unsigned int elements = self.getNumElements();
        io.array("type", {spelt(Value::Word, type), elements}, values);
    }
    LOST(self.getInt64Array() || self.getUInt64Array(), "uniforms of 64-bit integers");
    stateCallbacks<osg::UniformCallback>(io, self);
}

} // namespace

} // namespace osgDB::dotosg
