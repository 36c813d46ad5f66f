#include "TextLook.h"

#include "Layout.h"
#include "osgText/fonts/DistanceField.h"

#include <osg/Program>
#include <osg/ShaderMode>

namespace osgText
{
namespace
{
constexpr const char* inkModeName = "osgText_ink";

osg::ShaderMode* inkMode()
{
    static const osg::ref_ptr<osg::ShaderMode> mode = [] {
        const std::pair<const char*, const char*> sources[] = {
#include "TextGlsl.inc"
        };
        auto* made = new osg::ShaderMode(inkModeName);
        made->addSource(sources[0].second);
        return made;
    }();
    return mode.get();
}

/// Files written by stock OpenSceneGraph hold the shaders that it made for its own glyph textures.
bool holdsStockShaders(const osg::StateSet& stateSet)
{
    return stateSet.getUniform("glyphTexture") && stateSet.getDefinePair("GLYPH_DIMENSION");
}
} // namespace

osg::StateSet* completeTextStateSet(osg::StateSet* current)
{
    const auto inherits = [](const osg::StateSet& stateSet, GLenum mode) {
        return stateSet.getMode(mode) == osg::StateAttribute::INHERIT;
    };
    if (current && !holdsStockShaders(*current) && current->getAttribute(osg::StateAttribute::PROGRAM) &&
        !inherits(*current, GL_LIGHTING) && !inherits(*current, GL_BLEND))
        return current;

    // A copy, because other drawables may share the original.
    auto* stateSet = current ? new osg::StateSet(*current) : new osg::StateSet;
    if (holdsStockShaders(*stateSet))
    {
        stateSet->removeAttribute(osg::StateAttribute::PROGRAM);
        stateSet->removeUniform("glyphTexture");
        stateSet->setDefineList({});
    }
    // The empty Program keeps the shaders of the scene round the text from drawing it.
    static const osg::ref_ptr<osg::Program> noProgram = new osg::Program;
    if (!stateSet->getAttribute(osg::StateAttribute::PROGRAM)) stateSet->setAttribute(noProgram.get());
    if (inherits(*stateSet, GL_LIGHTING)) stateSet->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    if (inherits(*stateSet, GL_BLEND)) stateSet->setMode(GL_BLEND, osg::StateAttribute::ON);
    if (!stateSet->useRenderBinDetails()) stateSet->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    return stateSet;
}

osg::Vec2 backdropShift(const Text& text)
{
    static const osg::Vec2 directions[] = {{1, -1},  {1, 0},  {1, 1},  {0, -1}, {0, 1},
                                           {-1, -1}, {-1, 0}, {-1, 1}, {1, 1}};
    if (static_cast<std::size_t>(text.getBackdropType()) >= std::size(directions)) return {};
    const osg::Vec2 offset(text.getBackdropHorizontalOffset(), text.getBackdropVerticalOffset());
    return osg::componentMultiply(osg::componentMultiply(directions[text.getBackdropType()], offset), emSizeOf(text));
}

osg::ShaderAttribute* updateInkMode(const Text& text, osg::ShaderAttribute* current)
{
    const bool hasField = text.getShaderTechnique() & SIGNED_DISTANCE_FIELD;
    const bool hasOutline = text.getBackdropType() == Text::OUTLINE;
    if (text.getShaderTechnique() == NO_TEXT_SHADER || !(hasField || hasOutline) ||
        text.getTextureGlyphQuadMap().empty())
        return nullptr;

    // A font of bitmaps has its own resolution, whatever the text asks for.
    const unsigned int resolution =
        text.getTextureGlyphQuadMap().begin()->second._glyphs[0]->getFontResolution().second;
    const auto reach = static_cast<float>(effectReach(resolution));
    const float width = hasOutline ? std::min(outlineWidth(text) * resolution, reach - 0.5f) : 0;

    osg::ShaderAttribute* attribute = current ? current : new osg::ShaderAttribute(inkMode());
    if (!current)
    {
        attribute->addUniform(new osg::Uniform(osg::Uniform::FLOAT_VEC2, "osgText_Ink"));
        attribute->addUniform(new osg::Uniform(osg::Uniform::FLOAT_VEC4, "osgText_OutlineColor"));
    }
    attribute->getUniform(0)->set(osg::Vec2(hasField ? reach : 0, width));
    attribute->getUniform(1)->set(hasOutline ? text.getBackdropColor() : osg::Vec4());
    return attribute;
}

const osg::ShaderAttribute& noInkMode()
{
    static const osg::ref_ptr<osg::ShaderAttribute> attribute =
        new osg::ShaderAttribute(new osg::ShaderMode(inkModeName));
    return *attribute;
}
} // namespace osgText
