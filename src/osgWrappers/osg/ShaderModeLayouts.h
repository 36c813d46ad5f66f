// Files depend on these layouts: a field may only be appended, under a higher version.
#pragma once

#include "osg/composition/ShaderPhases.h"
#include "osgWrappers/table/Transfer.h"

#include <osg/MultiShaderMode>

namespace wrappers
{

constexpr const char* phaseKeywords[] = {"Function", "Vars", "Init", "Main"};

inline bool hasComposedCode(const osg::Shader& shader)
{
    for (int phase = 0; phase <= osg::ShaderMode::MAIN; ++phase)
        if (!osg::composition::codeOf(shader, osg::ShaderMode::Phase(phase)).empty()) return true;
    return !shader.getCodeInjectionMap().empty();
}

inline void transferComposedCode(Transfer& io, osg::Shader& shader)
{
    for (int i = 0; i <= osg::ShaderMode::MAIN; ++i)
    {
        const auto phase = osg::ShaderMode::Phase(i);
        const std::string code = io.keyword(phaseKeywords[i]).text(osg::composition::codeOf(shader, phase));
        io.endLine();
        if (io.apply()) osg::composition::setCode(shader, phase, code);
    }
    const auto each = [&](float position, const std::string& current) {
        position = io.sortKey(position);
        const std::string code = io.text(current);
        io.endLine();
        if (io.apply()) shader.addCodeInjection(position, code);
    };
    io.keyword("Injections").entries(osg::composition::injectionsOf(shader), each);
}

inline void transferOwnComponent(Transfer& io, osg::StateAttribute& attribute)
{
#ifdef OSG_COMPOSED_VERSION
    const auto read = io.object(attribute.getOwnShaderComponent());
#else
    const auto read = io.object(attribute.getShaderComponent());
#endif
    if (read) attribute.setShaderComponent(dynamic_cast<osg::ShaderComponent*>(read.get()));
}

inline void transferComponent(Transfer& io, osg::ShaderComponent& component)
{
    for (unsigned int i : io.keyword("Shaders").block(component.getNumShaders()))
        if (const auto read = io.object(io.reading() ? nullptr : component.getShader(i)))
            component.addShader(dynamic_cast<osg::Shader*>(read.get()));
#ifdef OSG_COMPOSED_VERSION
    for (unsigned int i : io.keyword("GLModes").block(component.getGLModes().size()))
    {
        const GLenum mode = io.keyword("Mode").glValue(io.at(component.getGLModes(), i));
        io.endLine();
        if (io.apply()) component.addGLMode(mode);
    }
#else
    for (unsigned int i : io.keyword("GLModes").block(0))
    {
        io.keyword("Mode").glValue(0);
        if (i == 0)
            OSG_WARN << "\"" << component.getName() << "\" cannot take over modes, and is always on" << std::endl;
    }
#endif
}

inline osg::ShaderMode::Values transferModeValues(Transfer& io, const osg::ShaderMode::Values& values)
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

inline void transferMode(Transfer& io, osg::ShaderMode& mode)
{
    const auto inputs = transferModeValues(io.keyword("Inputs"), mode.getInputs());
    const auto outputs = transferModeValues(io.keyword("Outputs"), mode.getOutputs());
    const float position = io.keyword("Position").sortKey(mode.getPosition());
    io.endLine();
    if (!io.apply()) return;
    mode.setInputs(inputs);
    mode.setOutputs(outputs);
    mode.setPosition(position);
}

inline void transferModeIndex(Transfer& io, osg::MultiShaderMode& mode)
{
    const unsigned int index = io.keyword("Index").last(mode.getIndex());
    if (io.apply()) mode.setIndex(index);
}

inline void transferShaderAttribute(Transfer& io, osg::ShaderAttribute& attribute)
{
    const int type = io.keyword("Type").last(static_cast<int>(attribute.getType()));
    if (io.apply()) attribute.setType(static_cast<osg::StateAttribute::Type>(type));
    for (unsigned int i : io.keyword("Uniforms").block(attribute.getNumUniforms()))
        if (const auto read = io.object(io.reading() ? nullptr : attribute.getUniform(i)))
            attribute.addUniform(read->asUniform());
}

} // namespace wrappers
