// Our own records, for the classes that OpenSceneGraph lacks or cannot store. docs/ive.md describes them.
#include "Parts.h"

#include <osg/MultiShaderMode>
#include <osg/StateSetSwitchNode>

namespace ive
{

namespace
{

constexpr u32 ownComponentTag = 0x20000011, shaderCodeTag = 0x20000012;
constexpr u32 componentTag = 0x20000020, shaderModeTag = 0x20000021;

void switchNodeFields(Transfer& io, osg::StateSetSwitchNode& self)
{
    groupPart(io, self);
    if (u32 shift = self.getMaskShift(); io.field<u32>(shift) && !self.setMaskShift(shift))
        throw Failure("a mask cannot be shifted by " + std::to_string(shift));
    const u32 slots = io.count(self.getNumSlots());
    if (io.reading() && !self.setNumSlots(slots)) throw Failure("there cannot be " + std::to_string(slots) + " slots");
    for (u32 slot = 0; slot < slots; ++slot)
        if (osg::StateSet* stateSet = io.optional(self.getSlotStateSet(slot))) self.setSlotStateSet(slot, stateSet);
}

void componentFields(Transfer& io, osg::ShaderComponent& self)
{
    objectPart(io, self);
    for (u32 i = 0, count = io.count(self.getNumShaders()); i < count; ++i)
        if (osg::Shader* shader = io.optional(io.writing() ? self.getShader(i) : nullptr)) self.addShader(shader);
    io.list(self.getGLModes(), [&](GLenum mode) {
        if (io.field<u32>(mode)) self.addGLMode(mode);
    });
}

osg::ShaderMode::Values modeValues(Transfer& io, const osg::ShaderMode::Values& values)
{
    osg::ShaderMode::Values read;
    io.list(values, [&](osg::ShaderMode::Value value) {
        io.field<str>(value.type);
        io.field<str>(value.name);
        if (io.field<str>(value.defaultValue)) read.push_back(value);
    });
    return read;
}

void shaderModeFields(Transfer& io, osg::ShaderMode& self)
{
    io.tag(componentTag);
    componentFields(io, self);
    FIELD(f32, Position);
    if (const auto inputs = modeValues(io, self.getInputs()); io.reading()) self.setInputs(inputs);
    if (const auto outputs = modeValues(io, self.getOutputs()); io.reading()) self.setOutputs(outputs);
}

void shaderAttributeFields(Transfer& io, osg::ShaderAttribute& self)
{
    // The attribute part sets the component, if there is one.
    if (io.reading()) self.setShaderComponent(nullptr);
    attributePart(io, self);
    FIELD(u32, Type);
    for (u32 i = 0, count = io.count(self.getNumUniforms()); i < count; ++i)
        if (osg::Uniform* uniform = io.optional(io.writing() ? self.getUniform(i) : nullptr)) self.addUniform(uniform);
}

} // namespace

void attributePart(Transfer& io, osg::StateAttribute& self)
{
    const osg::ShaderComponent* component = self.getOwnShaderComponent();
    if (io.extension(ownComponentTag, component != nullptr, "an attribute's ShaderComponent", self))
        if (osg::ShaderComponent* read = io.shared(component)) self.setShaderComponent(read);
    objectPart(io, self);
    // A texture makes the callback that updates its image.
    LOST((self.getUpdateCallback() && !dynamic_cast<osg::Image::UpdateCallback*>(self.getUpdateCallback())) ||
             self.getEventCallback(),
         "the callbacks of state");
}

void composedCode(Transfer& io, osg::Shader& self)
{
    const auto phases = {self.FUNCTION, self.VARS, self.INIT, self.MAIN};
    bool hasCode = !self.getCodeInjectionMap().empty();
    for (auto phase : phases) hasCode = hasCode || !self.getCode(phase).empty();
    if (!io.extension(shaderCodeTag, hasCode, "a Shader's injected code", self)) return;

    io.list(self.getCodeInjectionMap(), [&](std::pair<float, std::string> injection) {
        io.field<f32>(injection.first);
        if (std::isnan(injection.first)) throw Failure("the position of injected code is not a number");
        if (io.field<str>(injection.second)) self.addCodeInjection(injection.first, injection.second);
    });
    for (auto phase : phases) FIELD_OF(phase, str, Code);
}

void addCompositionRecords(Records& records)
{
    RECORD(0x20000001, osg::StateSetSwitchNode) { switchNodeFields(io, self); };
    RECORD(0x20000010, osg::ShaderAttribute) { shaderAttributeFields(io, self); };
    RECORD(componentTag, osg::ShaderComponent) { componentFields(io, self); };
    RECORD(shaderModeTag, osg::ShaderMode) { shaderModeFields(io, self); };
    RECORD(0x20000022, osg::MultiShaderMode)
    {
        io.tag(shaderModeTag);
        shaderModeFields(io, self);
        FIELD(u32, Index);
    };
}

} // namespace ive
