#include <osg/ShaderMode>

#include "osg/shaders/GlslText.h"

#include <osg/MultiShaderMode>
#ifndef OSG_COMPOSED_VERSION
#include <osg/ShaderModeAttribute>
#endif

#include <algorithm>

namespace osg
{
const float ShaderMode::SOURCE_POSITION = 0.0f;
const float ShaderMode::TRANSFORM_POSITION = 0.1f;
const float ShaderMode::LIGHT_POSITION = 0.2f;
const float ShaderMode::MATERIAL_POSITION = 0.3f;
const float ShaderMode::TEXGEN_POSITION = 0.4f;
const float ShaderMode::TEXMAT_POSITION = 0.5f;
const float ShaderMode::TEXTURE_POSITION = 0.6f;
const float ShaderMode::COLOR_SUM_POSITION = 0.7f;
const float ShaderMode::FOG_POSITION = 0.8f;
const float ShaderMode::OUTPUT_POSITION = 0.9f;

namespace
{
void declareValue(ShaderMode::Values& values, const std::string& type, const std::string& name,
                  const std::string& defaultValue)
{
    const ShaderMode::Value value{glsl::trim(type), glsl::trim(name), defaultValue};
    const auto found = std::find_if(values.begin(), values.end(),
                                    [&](const ShaderMode::Value& other) { return other.name == value.name; });
    if (found == values.end())
        values.push_back(value);
    else
        *found = value;
}
} // namespace

ShaderMode::ShaderMode(const std::string& name) { Object::setName(name); }

ShaderMode::ShaderMode(const ShaderMode& other, const CopyOp& copyop)
    : ShaderComponent(other, copyop), _inputs(other._inputs), _outputs(other._outputs), _position(other._position)
{}

void ShaderMode::setName(const std::string& name)
{
    Object::setName(name);
    dirtyComponent();
}

void ShaderMode::addInput(const std::string& type, const std::string& name, const std::string& defaultValue)
{
    declareValue(_inputs, type, name, defaultValue);
    dirtyComponent();
}

void ShaderMode::setInputs(const Values& inputs)
{
    _inputs = inputs;
    dirtyComponent();
}

void ShaderMode::addOutput(const std::string& type, const std::string& name)
{
    declareValue(_outputs, type, name, {});
    dirtyComponent();
}

void ShaderMode::setOutputs(const Values& outputs)
{
    _outputs = outputs;
    dirtyComponent();
}

void ShaderMode::setPosition(float position)
{
    _position = position;
    dirtyComponent();
}

ShaderAttribute* ShaderMode::createAttribute()
{
#ifdef OSG_COMPOSED_VERSION
    return new ShaderAttribute(this);
#else
    return new ShaderModeAttribute(this);
#endif
}

MultiShaderMode::MultiShaderMode(const std::string& name, unsigned int index) : ShaderMode(name), _index(index) {}

MultiShaderMode::MultiShaderMode(const MultiShaderMode& other, const CopyOp& copyop)
    : ShaderMode(other, copyop), _index(other._index)
{}

void MultiShaderMode::setIndex(unsigned int index)
{
    _index = index;
    dirtyComponent();
}

std::string MultiShaderMode::expand(const std::string& text) const
{
    return glsl::rename(text, {{"@", std::to_string(_index)}});
}

std::string MultiShaderMode::getFullName() const { return getName() + '[' + std::to_string(_index) + ']'; }
} // namespace osg
