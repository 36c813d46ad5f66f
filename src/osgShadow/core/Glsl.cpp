#include "Glsl.h"

#include "osg/composition/EmbeddedGlsl.h"
#include "osg/composition/SharedModes.h"

#include <osg/DisplaySettings>

namespace osgShadow::core
{
namespace
{
constexpr osg::composition::GlslFile glslFiles[] = {
#include "ShadowGlsl.inc"
};
} // namespace

std::string replaceAll(std::string text, const Replacements& replacements)
{
    for (const auto& [from, to] : replacements)
    {
        if (from.empty()) continue;
        for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
            text.replace(at, from.size(), to);
    }
    return text;
}

std::string glslText(std::string_view file, const Replacements& replacements)
{
    return replaceAll(std::string(osg::composition::textOf(glslFiles, file)), replacements);
}

osg::ShaderMode* sharedMode(const std::string& name, const std::string& text, float delay)
{
    static osg::composition::SharedModes<std::pair<std::string, std::string>> modes;
    return modes.get({name, text}, [&] {
        auto* mode = new osg::ShaderMode("osgShadow." + name);
        mode->addSource(text);
        mode->setPosition(mode->getPosition() + delay);
        return mode;
    });
}

osg::ShaderAttribute* makeModeAttribute(std::string_view file, std::string_view slot)
{
    return sharedMode(std::string(slot.empty() ? file : slot), glslText(file))->createAttribute();
}

bool modesAreDrawn()
{
    return osg::DisplaySettings::instance()->getPipeline() != osg::DisplaySettings::NATIVE_PIPELINE;
}
} // namespace osgShadow::core
