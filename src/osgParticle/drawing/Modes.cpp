#include "Modes.h"

#include "osg/composition/EmbeddedGlsl.h"
#include "osg/composition/SharedModes.h"

#include <osg/Depth>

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
    static osg::composition::SharedModes<std::pair<std::string, unsigned>> modes;
    return modes.get({file, index}, [&] {
        auto* mode = new osg::ShaderMode("osgParticle." + file);
        mode->addSource(osg::composition::numberedTextOf(modeFiles, file, index));
        return mode;
    });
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
