// StateSet, and what it holds for shaders.
#include "Parts.h"
#include "osgDB/serialization/LostDefines.h"

#include <osg/FragmentProgram>
#include <osg/Program>
#include <osg/VertexProgram>

namespace ive
{

namespace
{

void renderBin(Transfer& io, osg::StateSet& self)
{
    constexpr u8 oldUse = 3;
    u8 mode = self.getRenderBinMode();
    if (mode & self.PROTECTED_RENDERBIN_DETAILS)
    {
        io.lose("the protection of a render bin", self);
        mode = mode & self.OVERRIDE_RENDERBIN_DETAILS ? self.OVERRIDE_RENDERBIN_DETAILS : self.USE_RENDERBIN_DETAILS;
    }
    if (io.field<u8>(mode))
    {
        if (mode > oldUse) throw Failure("there is no render bin mode " + std::to_string(mode));
        self.setRenderBinMode(mode == oldUse ? self.USE_RENDERBIN_DETAILS : osg::StateSet::RenderBinMode(mode));
    }
    FIELD(i32, BinNumber);
    FIELD(str, BinName);
    LOST(self.getRenderingHint() != self.DEFAULT_BIN, "the rendering hint, though it keeps the bin that goes with it");
    LOST(!self.getNestRenderBins(), "the switch for nesting render bins");
}

template<class Set> void modeList(Transfer& io, const osg::StateSet::ModeList& modes, Set set)
{
    io.list(modes, [&](std::pair<u32, u32> item) {
        io.field<u32>(item.first);
        if (io.field<u32>(item.second)) set(item.first, item.second);
    });
}

/// Attributes or uniforms, each with its override value.
template<class Map, class Keep, class Set> void overridables(Transfer& io, const Map& items, Keep keep, Set set)
{
    const auto each = [&](const typename Map::value_type& item) {
        auto* read = io.shared(item.second.first.get());
        const u32 value = io.value(item.second.second);
        if (read) set(read, value);
    };
    io.list(items, each, [&](const auto& item) { return keep(item.second.first.get()); });
}

template<class Lists, class Each> void byUnit(Transfer& io, const Lists& lists, Each each)
{
    u32 unit = 0;
    io.list(lists, [&](const auto& list) { each(unit++, list); });
}

void stateSetFields(Transfer& io, osg::StateSet& self)
{
    const osg::StateSet& stored = self;
    const auto writable = [&](const auto* object) { return io.canWrite(object); };
    objectPart(io, self);
    renderBin(io, self);
    modeList(io, stored.getModeList(), [&](u32 mode, u32 value) { self.setMode(mode, value); });
    overridables(io, stored.getAttributeList(), writable,
                 [&](auto* read, u32 value) { self.setAttribute(read, value); });
    byUnit(io, stored.getTextureModeList(), [&](u32 unit, const auto& modes) {
        modeList(io, modes, [&](u32 mode, u32 value) { self.setTextureMode(unit, mode, value); });
    });
    byUnit(io, stored.getTextureAttributeList(), [&](u32 unit, const auto& attributes) {
        overridables(io, attributes, writable,
                     [&](auto* read, u32 value) { self.setTextureAttribute(unit, read, value); });
    });
    if (io.since(10))
        overridables(io, stored.getUniformList(), writable,
                     [&](auto* read, u32 value) { self.addUniform(read, value); });
    const std::string* define = osgDB::serialization::findLostDefine(stored);
    LOST(define, "shader defines, such as " + *define);
    LOST(self.getUpdateCallback() || self.getEventCallback(), "the callbacks of state");
}

/// Null for the double-precision and 64-bit types.
const osg::Array* valuesOf(const osg::Uniform& uniform)
{
    if (uniform.getFloatArray()) return uniform.getFloatArray();
    if (uniform.getIntArray()) return uniform.getIntArray();
    return uniform.getUIntArray();
}

void setValues(osg::Uniform& uniform, u32 elements, const osg::Array* values)
{
    const osg::Uniform::Type type = uniform.getType();
    // Checked first, because the number of elements allocates.
    if (!values || values->getDataSize() != 1 || values->getDataType() != osg::Uniform::getInternalArrayType(type) ||
        values->getNumElements() != std::uint64_t(elements) * osg::Uniform::getTypeNumComponents(type))
        throw Failure("a uniform's values do not fit its type and its " + std::to_string(elements) + " elements");
    uniform.setNumElements(elements);
    std::memcpy(const_cast<void*>(valuesOf(uniform)->getDataPointer()), values->getDataPointer(),
                values->getTotalDataSize());
    uniform.dirty();
}

/// Before version 16 there was one element, and only the types of GLSL 1.10 had a value.
void readOldValue(Transfer& io, osg::Uniform& uniform)
{
    const osg::Uniform::Type type = uniform.getType();
    uniform.setNumElements(1);
    if (type != GL_FLOAT && type != GL_INT && (type < GL_FLOAT_VEC2 || type > GL_SAMPLER_2D_SHADOW)) return;
    io.numbers(const_cast<void*>(valuesOf(uniform)->getDataPointer()), valuesOf(uniform)->getNumElements(),
               sizeof(f32));
    uniform.dirty();
}

void uniformFields(Transfer& io, osg::Uniform& self)
{
    objectPart(io, self);
    CHOICE(Type, self.UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY);
    oldName(io, self);
    if (!io.since(16)) return readOldValue(io, self);
    const u32 elements = io.value(self.getNumElements());
    const osg::ref_ptr<osg::Array> values = typedArray(io, valuesOf(self));
    if (io.reading()) setValues(self, elements, values.get());
    LOST(self.getUpdateCallback() || self.getEventCallback(), "the callbacks of state");
}

void shaderFields(Transfer& io, osg::Shader& self)
{
    composedCode(io, self);
    objectPart(io, self);
    oldName(io, self);
    // Composition has a use for UNDEFINED, which is -1.
    if (io.reading() && io.peekTag() == ~0u)
        io.skip(sizeof(i32));
    else
        CHOICE(Type, self.COMPUTE);
    FIELD(str, ShaderSource);
    LOST(!self.getFileName().empty(), "a shader's file name, though it keeps the source");
    LOST(self.getShaderBinary(), "shader binaries");
    LOST(self.getShaderDefinesMode() != self.USE_SHADER_PRAGMA, "defines that a shader does not name in its source");
}

void programFields(Transfer& io, osg::Program& self)
{
    attributePart(io, self);
    if (io.since(30))
        for (GLenum name : {GL_GEOMETRY_VERTICES_OUT_EXT, GL_GEOMETRY_INPUT_TYPE_EXT, GL_GEOMETRY_OUTPUT_TYPE_EXT})
            FIELD_OF(name, i32, Parameter);
    io.list(self.getAttribBindingList(), [&](std::pair<std::string, u32> binding) {
        io.field<str>(binding.first);
        if (io.field<u32>(binding.second)) self.addBindAttribLocation(binding.first, binding.second);
    });
    for (u32 i = 0, count = io.count(self.getNumShaders()); i < count; ++i)
        if (osg::Shader* shader = io.shared(io.writing() ? self.getShader(i) : nullptr)) self.addShader(shader);
    LOST(!self.getFragDataBindingList().empty(), "fragment data bindings");
    LOST(!self.getUniformBlockBindingList().empty(), "uniform block bindings");
    LOST(self.getNumTransformFeedBackVaryings() > 0, "transform feedback");
    LOST(self.getProgramBinary(), "shader binaries");
}

} // namespace

void addStateRecords(Records& records)
{
    RECORD(0x5, osg::StateSet) { stateSetFields(io, self); };
    RECORD_WHEN(0x1126, osg::Uniform, valuesOf(self) != nullptr) { uniformFields(io, self); };
    RECORD(0x1125, osg::Shader) { shaderFields(io, self); };
    RECORD(0x1124, osg::Program) { programFields(io, self); };
    RECORD(0x12F, osg::VertexProgram)
    {
        attributePart(io, self);
        FIELD(str, VertexProgram);
        LOST(!self.getLocalParameters().empty() || !self.getMatrices().empty(), "a VertexProgram's parameters");
    };
    RECORD(0x12E, osg::FragmentProgram)
    {
        attributePart(io, self);
        io.list(self.getLocalParameters(), [&](std::pair<u32, vec4> parameter) {
            io.field<u32>(parameter.first);
            if (io.field<vec4>(parameter.second)) self.setProgramLocalParameter(parameter.first, parameter.second);
        });
        FIELD(str, FragmentProgram);
        LOST(!self.getMatrices().empty(), "a FragmentProgram's matrices");
    };
}

} // namespace ive
