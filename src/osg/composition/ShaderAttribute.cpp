#include <osg/ShaderAttribute>

#include <osg/ShaderMode>
#include <osg/State>

#include <algorithm>

namespace osg
{
ShaderAttribute::ShaderAttribute() : ShaderAttribute(new ShaderComponent) {}

ShaderAttribute::ShaderAttribute(ShaderComponent* component) { _shaderComponent = component; }

ShaderAttribute::ShaderAttribute(const ShaderAttribute& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _type(other._type), _uniforms(other._uniforms)
{
    _shaderComponent = other._shaderComponent;
    if (_shaderComponent && (copyop.getCopyFlags() & CopyOp::DEEP_COPY_STATEATTRIBUTES))
        _shaderComponent = static_cast<ShaderComponent*>(_shaderComponent->clone(copyop));
    for (ref_ptr<Uniform>& uniform : _uniforms) uniform = copyop(uniform.get());
}

ShaderAttribute::~ShaderAttribute() = default;

Object* ShaderAttribute::cloneType() const
{
    auto* attribute = new ShaderAttribute;
    attribute->_type = _type;
    return attribute;
}

bool ShaderAttribute::isSameKindAs(const Object* object) const
{
    return dynamic_cast<const ShaderAttribute*>(object) != nullptr;
}

int ShaderAttribute::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(ShaderAttribute, other)
    COMPARE_StateAttribute_Parameter(_type)
    COMPARE_StateAttribute_Parameter(_shaderComponent)
    COMPARE_StateAttribute_Parameter(_uniforms.size())
    for (std::size_t i = 0; i < _uniforms.size(); ++i)
        if (const int order = _uniforms[i]->compare(*rhs._uniforms[i])) return order;
    return 0;
}

void ShaderAttribute::setType(Type type)
{
    if (type == _type) return;
    const ReassignToParents moving(this);
    _type = type;
}

unsigned int ShaderAttribute::getMember() const
{
    if (!_shaderComponent) return 0;
    const ShaderMode* mode = _shaderComponent->asShaderMode();
    const std::string name = mode ? mode->getFullName() : _shaderComponent->getName();
    return name.empty() ? 0 : Uniform::getNameID(name) + 1;
}

unsigned int ShaderAttribute::addShader(Shader* shader)
{
    if (!_shaderComponent) _shaderComponent = new ShaderComponent;
    return _shaderComponent->addShader(shader);
}

unsigned int ShaderAttribute::addUniform(Uniform* uniform)
{
    const auto index = std::ranges::find(_uniforms, uniform, &ref_ptr<Uniform>::get) - _uniforms.begin();
    if (uniform && index == std::ssize(_uniforms)) _uniforms.emplace_back(uniform);
    return static_cast<unsigned int>(index);
}

void ShaderAttribute::removeUniform(unsigned int i)
{
    if (i < _uniforms.size()) _uniforms.erase(_uniforms.begin() + i);
}

Uniform* ShaderAttribute::findUniform(const std::string& name)
{
    for (const ref_ptr<Uniform>& uniform : _uniforms)
        if (uniform->getName() == name) return uniform.get();
    return nullptr;
}

bool ShaderAttribute::getModeUsage(ModeUsage& usage) const
{
    if (!_shaderComponent) return false;
    for (const GLenum mode : _shaderComponent->getGLModes()) usage.usesMode(mode);
    return !_shaderComponent->getGLModes().empty();
}

void ShaderAttribute::apply(State& state) const
{
    for (const ref_ptr<Uniform>& uniform : _uniforms) state.applyShaderCompositionUniform(uniform.get());
}

void ShaderAttribute::compileGLObjects(State& state) const
{
    if (_shaderComponent) _shaderComponent->compileGLObjects(state);
}

void ShaderAttribute::resizeGLObjectBuffers(unsigned int maxSize)
{
    if (_shaderComponent) _shaderComponent->resizeGLObjectBuffers(maxSize);
}

void ShaderAttribute::releaseGLObjects(State* state) const
{
    if (_shaderComponent) _shaderComponent->releaseGLObjects(state);
}
} // namespace osg
