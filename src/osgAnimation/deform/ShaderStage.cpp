#include "ShaderStage.h"

#include "osg/composition/EmbeddedGlsl.h"
#include "osg/pipeline/Pipeline.h"

#include <osg/ShaderMode>

namespace osgAnimation
{
namespace
{
constexpr osg::composition::GlslFile glslFiles[] = {
#include "AnimationGlsl.inc"
};

/// As in tables.glsl.
constexpr std::size_t tableWidth = 2048;
/// Places in a table are kept as floats.
constexpr std::size_t mostTableEntries = 1 << 24;

/// The last four of the 32 units that ES 3.0 promises, which keeps them clear of what scenes use.
int firstUnitOf(ShaderStage::Kind kind) { return 28 + 2 * kind; }

osg::ref_ptr<osg::ShaderAttribute> makeMode(ShaderStage::Kind kind, const std::string& file, const std::string& word)
{
    std::string tables(osg::composition::textOf(glslFiles, "tables"));
    tables.replace(tables.find('@'), 1, word);
    auto* mode = new osg::ShaderMode("osgAnimation." + file);
    mode->addSource(std::string(osg::composition::textOf(glslFiles, file)) + tables);

    osg::ref_ptr<osg::ShaderAttribute> attribute = new osg::ShaderAttribute(mode);
    attribute->addUniform(new osg::Uniform(("osg_" + word + "Fixed").c_str(), firstUnitOf(kind)));
    attribute->addUniform(new osg::Uniform(("osg_" + word + "Moving").c_str(), firstUnitOf(kind) + 1));
    return attribute;
}
} // namespace

ShaderTable::ShaderTable(std::size_t size)
{
    const std::size_t width = std::clamp<std::size_t>(size, 1, tableWidth);
    const std::size_t height = std::max<std::size_t>((size + width - 1) / width, 1);
    auto* image = new osg::Image;
    image->allocateImage(int(width), int(height), 1, GL_RGBA, GL_FLOAT);
    image->setInternalTextureFormat(GL_RGBA32F);
    auto* texels = reinterpret_cast<osg::Vec4*>(image->data());
    std::uninitialized_fill_n(texels, width * height, osg::Vec4());
    _entries = {texels, size};

    _texture = new osg::Texture2D(image);
    _texture->setResizeNonPowerOfTwoHint(false);
    _texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);
    _texture->setFilter(osg::Texture::MAG_FILTER, osg::Texture::NEAREST);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T})
        _texture->setWrap(axis, osg::Texture::CLAMP_TO_EDGE);
}

std::span<osg::Vec4> ShaderTable::edit()
{
    _texture->getImage()->dirty();
    return _entries;
}

bool ShaderTable::fitsContext(const osg::State& state) const
{
    const osg::Image& image = *_texture->getImage();
    return _entries.size() <= mostTableEntries &&
           std::max(image.s(), image.t()) <= state.get<osg::GLExtensions>()->maxTextureSize;
}

void ShaderTable::bind(osg::State& state, unsigned unit) const
{
    if (state.setActiveTextureUnit(unit)) _texture->apply(state);
}

osg::ShaderAttribute& ShaderStage::modeOf(Kind kind)
{
    static const osg::ref_ptr<osg::ShaderAttribute> modes[] = {makeMode(Morphing, "morph", "Morph"),
                                                               makeMode(Skinning, "skin", "Skin")};
    return *modes[kind];
}

bool ShaderStage::worksIn(const osg::State& state) const
{
    const osg::ShaderAttribute& mode = modeOf(_kind);
    auto& pipeline = const_cast<osg::State&>(state).getPipeline();
    return !state.getLastAppliedProgramObject() && state.getShaderCompositionEnabled() && !pipeline.isNative() &&
           state.getLastAppliedAttribute(mode.getType(), mode.getMember()) == &mode && _fixed.fitsContext(state) &&
           _moving.fitsContext(state);
}

void ShaderStage::bind(osg::State& state, bool isIdle) const
{
    const unsigned activeUnit = state.getActiveTextureUnit();
    (isIdle ? _idle : _fixed).bind(state, firstUnitOf(_kind));
    (isIdle ? _idle : _moving).bind(state, firstUnitOf(_kind) + 1);
    state.setActiveTextureUnit(activeUnit);
}

void ShaderStage::releaseGLObjects(osg::State* state) const
{
    for (const ShaderTable* table : {&_fixed, &_moving, &_idle}) table->releaseGLObjects(state);
}

void ShaderStage::resizeGLObjectBuffers(unsigned maxSize)
{
    for (ShaderTable* table : {&_fixed, &_moving, &_idle}) table->resizeGLObjectBuffers(maxSize);
}
} // namespace osgAnimation
