#include "Modes.h"

#include "osg/composition/EmbeddedGlsl.h"

#include <osg/Depth>

#include <map>
#include <mutex>

namespace osgParticle
{
namespace
{
constexpr osg::composition::GlslFile modeFiles[] = {
#include "ParticleGlsl.inc"
};
} // namespace

osg::ShaderMode* sharedMode(const std::string& file, unsigned index)
{
    static std::mutex mutex;
    static std::map<std::pair<std::string, unsigned>, osg::ref_ptr<osg::ShaderMode>> modes;
    const std::lock_guard lock(mutex);
    osg::ref_ptr<osg::ShaderMode>& mode = modes[{file, index}];
    if (mode) return mode.get();

    std::string text(osg::composition::textOf(modeFiles, file));
    std::ranges::replace(text, '@', static_cast<char>('0' + index));
    mode = new osg::ShaderMode("osgParticle." + file);
    mode->addSource(text);
    return mode.get();
}

DepthWritesOff::DepthWritesOff(const osg::State& state)
{
    const auto* depth = dynamic_cast<const osg::Depth*>(state.getLastAppliedAttribute(osg::StateAttribute::DEPTH));
    _wereOn = !depth || depth->getWriteMask();
    if (_wereOn) glDepthMask(GL_FALSE);
}

DepthWritesOff::~DepthWritesOff()
{
    if (_wereOn) glDepthMask(GL_TRUE);
}
} // namespace osgParticle
