// Shaders, programs and uniforms.
#include "Layouts.h"
#include "ShaderModeLayouts.h"

#include <osg/FragmentProgram>
#include <osg/Program>
#include <osg/Uniform>
#include <osg/VertexProgram>

namespace wrappers
{

namespace
{

constexpr const char* uniformTypeNames =
    "UNDEFINED INT=0x1404 UNSIGNED_INT FLOAT DOUBLE=0x140A FLOAT_VEC2=0x8B50 FLOAT_VEC3 FLOAT_VEC4 INT_VEC2 "
    "INT_VEC3 INT_VEC4 BOOL BOOL_VEC2 BOOL_VEC3 BOOL_VEC4 FLOAT_MAT2 FLOAT_MAT3 FLOAT_MAT4 SAMPLER_1D SAMPLER_2D "
    "SAMPLER_3D SAMPLER_CUBE SAMPLER_1D_SHADOW SAMPLER_2D_SHADOW SAMPLER_2D_RECT SAMPLER_2D_RECT_SHADOW "
    "FLOAT_MAT2x3 FLOAT_MAT2x4 FLOAT_MAT3x2 FLOAT_MAT3x4 FLOAT_MAT4x2 FLOAT_MAT4x3 SAMPLER_1D_ARRAY=0x8DC0 "
    "SAMPLER_2D_ARRAY SAMPLER_BUFFER SAMPLER_1D_ARRAY_SHADOW SAMPLER_2D_ARRAY_SHADOW SAMPLER_CUBE_SHADOW "
    "UNSIGNED_INT_VEC2 UNSIGNED_INT_VEC3 UNSIGNED_INT_VEC4 INT_SAMPLER_1D INT_SAMPLER_2D INT_SAMPLER_3D "
    "INT_SAMPLER_CUBE INT_SAMPLER_2D_RECT INT_SAMPLER_1D_ARRAY INT_SAMPLER_2D_ARRAY INT_SAMPLER_BUFFER "
    "UNSIGNED_INT_SAMPLER_1D UNSIGNED_INT_SAMPLER_2D UNSIGNED_INT_SAMPLER_3D UNSIGNED_INT_SAMPLER_CUBE "
    "UNSIGNED_INT_SAMPLER_2D_RECT UNSIGNED_INT_SAMPLER_1D_ARRAY UNSIGNED_INT_SAMPLER_2D_ARRAY "
    "UNSIGNED_INT_SAMPLER_BUFFER DOUBLE_MAT2=0x8F46 DOUBLE_MAT3 DOUBLE_MAT4 DOUBLE_MAT2x3 DOUBLE_MAT2x4 "
    "DOUBLE_MAT3x2 DOUBLE_MAT3x4 DOUBLE_MAT4x2 DOUBLE_MAT4x3 DOUBLE_VEC2=0x8FFC DOUBLE_VEC3 DOUBLE_VEC4 "
    "SAMPLER_CUBE_MAP_ARRAY=0x900C SAMPLER_CUBE_MAP_ARRAY_SHADOW INT_SAMPLER_CUBE_MAP_ARRAY "
    "UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY IMAGE_1D=0x904C IMAGE_2D IMAGE_3D IMAGE_2D_RECT IMAGE_CUBE IMAGE_BUFFER "
    "IMAGE_1D_ARRAY IMAGE_2D_ARRAY IMAGE_CUBE_MAP_ARRAY IMAGE_2D_MULTISAMPLE IMAGE_2D_MULTISAMPLE_ARRAY "
    "INT_IMAGE_1D INT_IMAGE_2D INT_IMAGE_3D INT_IMAGE_2D_RECT INT_IMAGE_CUBE INT_IMAGE_BUFFER INT_IMAGE_1D_ARRAY "
    "INT_IMAGE_2D_ARRAY INT_IMAGE_CUBE_MAP_ARRAY INT_IMAGE_2D_MULTISAMPLE INT_IMAGE_2D_MULTISAMPLE_ARRAY "
    "UNSIGNED_INT_IMAGE_1D UNSIGNED_INT_IMAGE_2D UNSIGNED_INT_IMAGE_3D UNSIGNED_INT_IMAGE_2D_RECT "
    "UNSIGNED_INT_IMAGE_CUBE UNSIGNED_INT_IMAGE_BUFFER UNSIGNED_INT_IMAGE_1D_ARRAY UNSIGNED_INT_IMAGE_2D_ARRAY "
    "UNSIGNED_INT_IMAGE_CUBE_MAP_ARRAY UNSIGNED_INT_IMAGE_2D_MULTISAMPLE UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY "
    "SAMPLER_2D_MULTISAMPLE=0x9108 INT_SAMPLER_2D_MULTISAMPLE UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE "
    "SAMPLER_2D_MULTISAMPLE_ARRAY INT_SAMPLER_2D_MULTISAMPLE_ARRAY UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY ";

const osg::Array* valuesOf(const osg::Uniform& uniform)
{
    if (uniform.getFloatArray()) return uniform.getFloatArray();
    if (uniform.getDoubleArray()) return uniform.getDoubleArray();
    if (uniform.getIntArray()) return uniform.getIntArray();
    return uniform.getUIntArray();
}

template<typename... Arrays> bool setValues(osg::Uniform& uniform, osg::Array* array)
{
    return ((dynamic_cast<Arrays*>(array) && uniform.setArray(static_cast<Arrays*>(array))) || ...);
}

void transferUniformValues(Transfer& io, osg::Object& object)
{
    auto& uniform = as<osg::Uniform>(object);
    const osg::Array* values = valuesOf(uniform);
    if (!io.reading() && (uniform.getInt64Array() || uniform.getUInt64Array()))
        io.out().warn("the values of the uniform " + uniform.getName() +
                      " are left out: 64-bit integers cannot be stored");
    if (!io.value(values != nullptr)) return io.endLine();
    const osg::ref_ptr<osg::Array> read = io.oldArray(values);
    if (read && !setValues<osg::FloatArray, osg::DoubleArray, osg::IntArray, osg::UIntArray>(uniform, read.get()))
        io.in().warn("the values of the uniform " + uniform.getName() +
                     " are ignored: they do not fit its type and size");
}

/// NumElements of a Uniform, whose setter allocates that many.
class UniformSize : public osgDB::BaseSerializer
{
public:
    UniformSize() : BaseSerializer(READ_WRITE_PROPERTY) {}
    const std::string& getName() const override { return _name; }

    bool read(osgDB::InputStream& is, osg::Object& object) override
    {
        unsigned int count = 0;
        if (enterValue(is, _name)) is >> count;
        // A small uniform need not fit in the rest of the file: it may share the values of an earlier one.
        if (count > 0 && (count <= 1 << 16 || is.expectNumbers(count, GL_FLOAT)))
            as<osg::Uniform>(object).setNumElements(count);
        return true;
    }

    bool write(osgDB::OutputStream& os, const osg::Object& object) override
    {
        const unsigned int count = as<osg::Uniform>(object).getNumElements();
        if (enterValue(os, _name, count > 0)) os << count << std::endl;
        return true;
    }

private:
    std::string _name = "NumElements";
};

// Readers end each stored line with a line feed, so OpenSceneGraph never stores one within a line. That leaves a way to
// mark a source with no line feed at its end: the last two lines are stored as one, or the only line with a line feed.
osgDB::StringList linesOfSource(const std::string& source)
{
    osgDB::StringList lines;
    for (std::size_t start = 0, end = 0; start < source.size(); start = end + 1)
    {
        end = std::min(source.find('\n', start), source.size());
        std::string line = source.substr(start, end - start);
        if (end < source.size())
            lines.push_back(std::move(line));
        else if (lines.empty())
            lines.push_back(line + '\n');
        else
            lines.back() += '\n' + line;
    }
    return lines;
}

std::string sourceOfLines(const osgDB::StringList& lines)
{
    if (lines.empty()) return {};
    std::string source;
    for (const std::string& line : lines) source.append(line).push_back('\n');
    if (const std::size_t feed = lines.back().find('\n'); feed != std::string::npos)
        source.resize(source.size() - (feed + 1 == lines.back().size() ? 2 : 1));
    return source;
}

void transferSource(Transfer& io, osg::Object& object)
{
    auto& shader = as<osg::Shader>(object);
    if (!io.reading() && shader.getShaderDefinesMode() == osg::Shader::USE_MANUAL_SETTINGS)
        io.out().warn("a Shader's manual defines and requirements are left out: only its #pragma lines can be stored");
    const osgDB::StringList lines = transferLines(io, linesOfSource(shader.getShaderSource()));
    if (io.apply()) shader.setShaderSource(sourceOfLines(lines));
}

void transferShaderBytes(Transfer& io, osg::Object& object)
{
    auto& binary = as<osg::ShaderBinary>(object);
    const unsigned int size = io.size(binary.getSize());
    if (io.reading()) binary.allocate(size);
    io.isBinary() ? io.numbers(binary.getData(), size, GL_UNSIGNED_BYTE, 0)
                  : transferHexBytes(io, binary.getData(), size);
}

void describeShaders(Library& library)
{
    CLASS(Uniform, "")
    {
        ENUM(Type, uniformTypeNames);
        table.add(new UniformSize, osgDB::BaseSerializer::RW_UINT);
        table.layout(
            "Elements", [](const osg::Object& o) { return as<C>(o).getNumElements() > 0; }, transferUniformValues);
        OBJECT(UpdateCallback);
        OBJECT(EventCallback);
    }
    CLASS(Shader, "")
    {
        ENUM(Type,
             "UNDEFINED=-1 FRAGMENT=0x8B30 VERTEX GEOMETRY=0x8DD9 TESSEVALUATION=0x8E87 TESSCONTROL COMPUTE=0x91B9");
        table.layout(
            "ShaderSource", [](const osg::Object& o) { return !as<C>(o).getShaderSource().empty(); }, transferSource);
        OBJECT(ShaderBinary);
        table.extension<transferComposedCode>("ShaderCode", 1, "its injected code",
                                              [](const C& shader) { return hasComposedCode(shader); });
    }
    CLASS(ShaderBinary, "")
    {
        table.layout(
            "Data", [](const osg::Object& o) { return as<C>(o).getSize() > 0; }, transferShaderBytes);
    }
}

void transferBindings(Transfer& io, osg::Program& program, const std::map<std::string, GLuint>& bindings,
                      void (osg::Program::*bind)(const std::string&, GLuint))
{
    io.entries(bindings, [&](const std::string& key, GLuint current) {
        const std::string name = io.value(key);
        if (const GLuint index = io.last(current); io.apply()) (program.*bind)(name, index);
    });
}

void transferParameter(Transfer& io, osg::Program& program, GLenum parameter)
{
    if (const GLint value = io.last(program.getParameter(parameter)); io.apply())
        program.setParameter(parameter, value);
}

#define OSG_PROGRAM_PARAMETER(NAME, PARAMETER)                                                                         \
    table.custom(NAME, [](Transfer& io, C& program) { transferParameter(io.keyword(#PARAMETER), program, PARAMETER); })

void describeFeedback(TableOf<osg::Program>& table)
{
    table.custom("FeedBackVaryingsName", [](Transfer& io, osg::Program& program) {
        for (unsigned int i : io.block(program.getNumTransformFeedBackVaryings()))
            if (const std::string name = io.last(io.reading() ? "" : program.getTransformFeedBackVarying(i));
                io.apply())
                program.addTransformFeedBackVarying(name);
    });
    table.custom("FeedBackMode", [](Transfer& io, osg::Program& program) {
        if (const GLenum mode = io.last(program.getTransformFeedBackMode()); io.apply())
            program.setTransformFeedBackMode(mode);
    });
}

void describeProgram(Library& library)
{
    CLASS(Program, "StateAttribute")
    {
        table.custom(
            "AttribBinding", [](const C& program) { return !program.getAttribBindingList().empty(); },
            [](Transfer& io, C& program) {
                transferBindings(io, program, program.getAttribBindingList(), &C::addBindAttribLocation);
            });
        table.custom(
            "FragDataBinding", [](const C& program) { return !program.getFragDataBindingList().empty(); },
            [](Transfer& io, C& program) {
                transferBindings(io, program, program.getFragDataBindingList(), &C::addBindFragDataLocation);
            });
        table.custom(
            "Shaders", [](const C& program) { return program.getNumShaders() > 0; },
            [](Transfer& io, C& program) {
                for (unsigned int i : io.block(program.getNumShaders()))
                {
                    const auto read = io.object(io.reading() ? nullptr : program.getShader(i));
                    if (auto* shader = dynamic_cast<osg::Shader*>(read.get())) program.addShader(shader);
                }
            });
        OSG_PROGRAM_PARAMETER("GeometryVerticesOut", GL_GEOMETRY_VERTICES_OUT_EXT);
        OSG_PROGRAM_PARAMETER("GeometryInputType", GL_GEOMETRY_INPUT_TYPE_EXT);
        OSG_PROGRAM_PARAMETER("GeometryOutputType", GL_GEOMETRY_OUTPUT_TYPE_EXT);
        table.since(95);
        table.custom("ComputeGroups", never, [](Transfer& io, C&) { io.last(osg::Vec3i()); });
        table.until(152);
        table.since(116);
        describeFeedback(table);
        table.since(150);
        table.custom("BindUniformBlock", [](Transfer& io, C& program) {
            transferBindings(io, program, program.getUniformBlockBindingList(), &C::addBindUniformBlock);
        });
    }
}

/// What the two ARB programs hold besides their source.
template<typename C> void describeArbParameters(TableOf<C>& table)
{
    table.custom(
        "LocalParameters", [](const C& program) { return !program.getLocalParameters().empty(); },
        [](Transfer& io, C& program) {
            io.entries(program.getLocalParameters(), [&](GLuint index, const osg::Vec4& current) {
                index = io.value(index);
                if (const auto value = io.last<osg::Vec4d>(current); io.apply())
                    program.setProgramLocalParameter(index, value);
            });
        });
    table.custom(
        "Matrices", [](const C& program) { return !program.getMatrices().empty(); },
        [](Transfer& io, C& program) {
            io.entries(program.getMatrices(), [&](GLenum mode, const osg::Matrix& current) {
                mode = io.value(mode);
                if (const osg::Matrix matrix = io.value(current); io.apply()) program.setMatrix(mode, matrix);
            });
        });
}

} // namespace

void describePrograms(Library& library)
{
    describeShaders(library);
    describeProgram(library);
    CLASS(VertexProgram, "StateAttribute")
    {
        VALUE(std::string, VertexProgram);
        describeArbParameters(table);
    }
    CLASS(FragmentProgram, "StateAttribute")
    {
        VALUE(std::string, FragmentProgram);
        describeArbParameters(table);
    }
}

} // namespace wrappers
