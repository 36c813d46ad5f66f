#include <osg/ShaderModeAttribute>

#include <osg/ShaderAssembly>
#include <osg/State>

namespace osg
{
ShaderModeAttribute::ShaderModeAttribute(ShaderComponent* component)
{
    if (component) _shaderComponent = component;
}

ShaderModeAttribute::ShaderModeAttribute(const ShaderModeAttribute& other, const CopyOp& copyop)
    : ShaderAttribute(other, copyop)
{
    _shaderComponent = other._shaderComponent;
    if (_shaderComponent && (copyop.getCopyFlags() & CopyOp::DEEP_COPY_STATEATTRIBUTES))
        _shaderComponent = static_cast<ShaderComponent*>(_shaderComponent->clone(copyop));
}

Object* ShaderModeAttribute::cloneType() const
{
    auto* attribute = new ShaderModeAttribute;
    attribute->_type = _type;
    return attribute;
}

int ShaderModeAttribute::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(ShaderModeAttribute, other)
    COMPARE_StateAttribute_Parameter(_type)
    COMPARE_StateAttribute_Parameter(_shaderComponent)
    COMPARE_StateAttribute_Parameter(_uniforms)
    return 0;
}

unsigned int ShaderModeAttribute::getMember() const
{
    if (!_shaderComponent) return 0;
    const auto* mode = dynamic_cast<const ShaderMode*>(_shaderComponent.get());
    const std::string name = mode ? mode->getFullName() : _shaderComponent->getName();
    return name.empty() ? 0 : Uniform::getNameID(name) + 1;
}

void ShaderModeAttribute::apply(State& state) const
{
    ShaderAttribute::apply(state);

    // State leaves a composed program bound when the last mode ends. If any remains, it binds one again after this.
    const Program::PerContextProgram* bound = state.getLastAppliedProgramObject();
    if (!bound || !dynamic_cast<const ShaderAssembly*>(bound->getProgram())) return;
    static const ref_ptr<Program> fixedFunction = new Program;
    const StateAttribute* program = state.getLastAppliedAttribute(PROGRAM);
    (program ? program : fixedFunction.get())->apply(state);
}
} // namespace osg
