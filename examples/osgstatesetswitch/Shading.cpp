#include "Shading.h"

#include <osg/ShaderMode>

#include <map>

namespace island
{
namespace
{
osg::ShaderAttribute* modeNamed(const std::string& name)
{
    static const std::map<std::string, const char*> sources = {
#include "IslandGlsl.inc"
    };
    static std::map<std::string, osg::ref_ptr<osg::ShaderAttribute>> attributes;

    osg::ref_ptr<osg::ShaderAttribute>& attribute = attributes[name];
    if (!attribute)
    {
        const osg::ref_ptr<osg::ShaderMode> mode = new osg::ShaderMode(name);
        mode->addSource(sources.at(name));
        attribute = new osg::ShaderAttribute(mode);
    }
    return attribute.get();
}
} // namespace

void addModes(osg::StateSet& stateSet, ModeNames names)
{
    for (const char* name : names) stateSet.setAttribute(modeNamed(name));
}

osg::ref_ptr<osg::StateSetSwitchNode> makeShaded(ModeNames detailed, ModeNames forWater, ModeNames simple)
{
    osg::ref_ptr<osg::StateSetSwitchNode> node = new osg::StateSetSwitchNode(SHADER_SLOTS);
    const auto fill = [&node](unsigned slot, ModeNames surface, ModeNames surroundings) {
        addModes(*node->getOrCreateSlotStateSet(slot), surface);
        addModes(*node->getOrCreateSlotStateSet(slot), surroundings);
    };
    fill(MAIN_VIEW, detailed, {"shadow", "sunlight", "haze"});
    fill(REFLECTION, forWater, {"shadow", "sunlight", "haze", "reflection"});
    fill(UNDERWATER, forWater, {"shadow", "caustics", "sunlight", "underwaterFog"});
    fill(REFLECTION | SIMPLE, simple, {"sunlight", "reflection"});
    fill(UNDERWATER | SIMPLE, simple, {"sunlight", "underwaterFog"});
    fill(SHADOW, {}, {"depthOnly"});
    return node;
}

} // namespace island
