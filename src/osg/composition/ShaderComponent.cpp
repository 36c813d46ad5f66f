#include <osg/Shader>

#include <algorithm>
#include <atomic>
#include <mutex>

namespace osg
{
namespace
{
uint64_t nextSerialNumber()
{
    static std::atomic<uint64_t> last{0};
    return ++last;
}

struct ComponentModes
{
    std::mutex mutex;
    std::set<GLenum> modes;

    static ComponentModes& instance()
    {
        static ComponentModes all;
        return all;
    }
};
} // namespace

ShaderComponent::ShaderComponent() : _serialNumber(nextSerialNumber()) {}

ShaderComponent::ShaderComponent(const ShaderComponent& other, const CopyOp& copyop)
    : Object(other, copyop), _shaders(other._shaders), _modes(other._modes), _serialNumber(nextSerialNumber())
{
    if (copyop.getCopyFlags() & CopyOp::DEEP_COPY_STATEATTRIBUTES)
        for (ref_ptr<Shader>& shader : _shaders) shader = static_cast<Shader*>(shader->clone(copyop));
}

unsigned int ShaderComponent::addShader(Shader* shader)
{
    const auto found = std::ranges::find(_shaders, shader, &ref_ptr<Shader>::get);
    const auto index = static_cast<unsigned int>(found - _shaders.begin());
    if (shader && found == _shaders.end())
    {
        _shaders.emplace_back(shader);
        dirtyComponent();
    }
    return index;
}

void ShaderComponent::removeShader(unsigned int i)
{
    if (i >= _shaders.size()) return;
    _shaders.erase(_shaders.begin() + i);
    dirtyComponent();
}

void ShaderComponent::addCode(Shader::Type stage, Shader::Phase phase, const std::string& code)
{
    const auto found = std::ranges::find(_shaders, stage, [](const auto& shader) { return shader->getType(); });
    Shader* shader = found != _shaders.end() ? found->get() : getShader(addShader(new Shader(stage)));
    shader->addCode(phase, code);
}

void ShaderComponent::addGLMode(GLenum mode)
{
    if (std::ranges::find(_modes, mode) != _modes.end()) return;
    _modes.push_back(mode);
    ComponentModes& all = ComponentModes::instance();
    const std::lock_guard lock(all.mutex);
    all.modes.insert(mode);
}

void ShaderComponent::removeGLMode(GLenum mode) { std::erase(_modes, mode); }

bool ShaderComponent::isComponentMode(GLenum mode)
{
    ComponentModes& all = ComponentModes::instance();
    const std::lock_guard lock(all.mutex);
    return all.modes.contains(mode);
}

uint64_t ShaderComponent::getRevision() const
{
    uint64_t latest = _revision;
    for (const ref_ptr<Shader>& shader : _shaders) latest = std::max(latest, shader->getRevision());
    return latest;
}

void ShaderComponent::resizeGLObjectBuffers(unsigned int maxSize)
{
    for (const ref_ptr<Shader>& shader : _shaders) shader->resizeGLObjectBuffers(maxSize);
}

void ShaderComponent::releaseGLObjects(State* state) const
{
    for (const ref_ptr<Shader>& shader : _shaders) shader->releaseGLObjects(state);
}
} // namespace osg
