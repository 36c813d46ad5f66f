// The classes that OpenSceneGraph 3.6.5 lacks. docs/format-extensions.md describes these layouts, which files depend
// on: a field may only be appended, under a higher version.
#include "Layouts.h"

#include <osg/MultiShaderMode>
#include <osg/StateSetSwitchNode>

namespace wrappers
{

namespace
{

void transferSwitchTable(Transfer& io, osg::StateSetSwitchNode& node)
{
    const unsigned int numSlots = io.keyword("NumSlots").last(node.getNumSlots());
    const unsigned int shift = io.keyword("MaskShift").last(node.getMaskShift());
    if (!io.apply()) return;
    if (numSlots > osg::StateSetSwitchNode::MAX_SLOTS || shift > 31)
        return io.in().throwException(std::to_string(numSlots) + " slots with the shift " + std::to_string(shift) +
                                      " are beyond the limits of 65536 and 31");
    node.setNumSlots(numSlots);
    node.setMaskShift(shift);
}

void transferSwitchNode(Transfer& io, osg::StateSetSwitchNode& node)
{
    transferSwitchTable(io, node);
    std::vector<unsigned int> filled;
    for (unsigned int slot = 0; !io.reading() && slot < node.getNumSlots(); ++slot)
        if (node.getSlotStateSet(slot)) filled.push_back(slot);
    for (unsigned int i : io.keyword("Slots").block(filled.size()))
    {
        const unsigned int slot = io.keyword("Slot").value(io.at(filled, i));
        if (io.apply() && slot >= node.getNumSlots())
            io.in().throwException("slot " + std::to_string(slot) + " is beyond the table");
        io.open();
        const auto read = io.object(node.getSlotStateSet(slot));
        io.close();
        if (read) node.setSlotStateSet(slot, read->asStateSet());
    }
}

void transferComponent(Transfer& io, osg::ShaderComponent& component)
{
    for (unsigned int i : io.keyword("Shaders").block(component.getNumShaders()))
        if (const auto read = io.object(io.reading() ? nullptr : component.getShader(i)))
            component.addShader(dynamic_cast<osg::Shader*>(read.get()));
    for (unsigned int i : io.keyword("GLModes").block(component.getGLModes().size()))
    {
        const GLenum mode = io.keyword("Mode").glValue(io.at(component.getGLModes(), i));
        io.endLine();
        if (io.apply()) component.addGLMode(mode);
    }
}

osg::ShaderMode::Values transferModeValues(Transfer& io, const osg::ShaderMode::Values& values)
{
    osg::ShaderMode::Values read;
    for (unsigned int i : io.block(values.size()))
    {
        osg::ShaderMode::Value value = io.at(values, i);
        for (std::string* field : {&value.type, &value.name, &value.defaultValue}) *field = io.text(*field);
        io.endLine();
        read.push_back(std::move(value));
    }
    return read;
}

void transferMode(Transfer& io, osg::ShaderMode& mode)
{
    const auto inputs = transferModeValues(io.keyword("Inputs"), mode.getInputs());
    const auto outputs = transferModeValues(io.keyword("Outputs"), mode.getOutputs());
    const float position = transferSortKey(io.keyword("Position"), mode.getPosition());
    io.endLine();
    if (!io.apply()) return;
    mode.setInputs(inputs);
    mode.setOutputs(outputs);
    mode.setPosition(position);
}

void transferModeIndex(Transfer& io, osg::MultiShaderMode& mode)
{
    if (const unsigned int index = io.keyword("Index").last(mode.getIndex()); io.apply()) mode.setIndex(index);
}

void transferShaderAttribute(Transfer& io, osg::ShaderAttribute& attribute)
{
    if (const int type = io.keyword("Type").last(static_cast<int>(attribute.getType())); io.apply())
        attribute.setType(static_cast<osg::StateAttribute::Type>(type));
    for (unsigned int i : io.keyword("Uniforms").block(attribute.getNumUniforms()))
        if (const auto read = io.object(io.reading() ? nullptr : attribute.getUniform(i)))
            attribute.addUniform(read->asUniform());
}

} // namespace

void describeComposition(Library& library)
{
    CLASS(StateSetSwitchNode, "Node Group")
    {
        table.newClass<transferSwitchNode>("StateSetSwitchNode", 1, "osg::Group", "its slots");
    }
    CLASS(ShaderComponent, "") { table.newClass<transferComponent>("ShaderComponent", 1); }
    CLASS(ShaderMode, "ShaderComponent") { table.newClass<transferMode>("ShaderMode", 1); }
    CLASS(MultiShaderMode, "ShaderComponent ShaderMode") { table.newClass<transferModeIndex>("MultiShaderMode", 1); }
    CLASS(ShaderAttribute, "StateAttribute") { table.newClass<transferShaderAttribute>("ShaderAttribute", 1); }
}

} // namespace wrappers
