// Draws flat text.
#include "Drawing.h"
#include "Layout.h"
#include "TextLook.h"

#include <osg/AlphaFunc>
#include <osg/ColorMask>
#include <osg/Depth>
#include <osg/TexEnvCombine>
#include <osg/TexMat>
#include <osg/TextureCubeMap>
#include <osg/TextureRectangle>

namespace osgText
{
namespace
{
struct PainterAttributes
{
    osg::ref_ptr<osg::TexEnv> modulate = new osg::TexEnv(osg::TexEnv::MODULATE);
    osg::ref_ptr<osg::TexEnvCombine> modulateAlphaOnly = new osg::TexEnvCombine;
    osg::ref_ptr<osg::TexMat> identity = new osg::TexMat;
    osg::ref_ptr<osg::AlphaFunc> onlyInk = new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0);

    PainterAttributes()
    {
        modulateAlphaOnly->setCombine_RGB(osg::TexEnvCombine::REPLACE);
        modulateAlphaOnly->setSource0_RGB(osg::TexEnvCombine::PRIMARY_COLOR);
    }
};

const PainterAttributes& painterAttributes()
{
    static const PainterAttributes attributes;
    return attributes;
}

/// Text often labels a textured model, from inside its subgraph.
void suspendInheritedTextures(osg::State& state)
{
    const auto turnOff = [&](unsigned int unit, GLenum mode) {
        if (state.getLastAppliedTextureMode(unit, mode)) state.applyTextureMode(unit, mode, false);
    };
    for (unsigned int unit = 0; unit < 8; ++unit)
        for (const GLenum target :
             {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_RECTANGLE})
            turnOff(unit, target);
    for (const GLenum mode : {GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_TEXTURE_GEN_Q}) turnOff(0, mode);
    if (state.getLastAppliedTextureAttribute(0, osg::StateAttribute::TEXMAT))
        state.applyTextureAttribute(0, painterAttributes().identity.get());
}

bool writesDepth(const osg::State& state)
{
    const auto* depth = static_cast<const osg::Depth*>(state.getLastAppliedAttribute(osg::StateAttribute::DEPTH));
    return state.getLastAppliedMode(GL_DEPTH_TEST) && (!depth || depth->getWriteMask());
}

void restoreColorMask(osg::State& state)
{
    if (const osg::StateAttribute* mask = state.getLastAppliedAttribute(osg::StateAttribute::COLORMASK))
        mask->apply(state);
    else
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}
} // namespace

class Text::Painter
{
public:
    Painter(const Text& text, osg::State& state, const osg::Vec4& multiplier)
        : _text(text), _state(state), _renderInfo(&state, nullptr), _multiplier(multiplier), _coordinates(text, state),
          _useInkMode(text._inkMode && !state.isNativePipelineActive() && !state.getLastAppliedProgramObject())
    {}

    void paint()
    {
        suspendInheritedTextures(_state);
        _state.Normal(0, 0, 1);
        if (!writesDepth(_state)) return paintLayers();

        // The layers, and neighbouring rectangles, lie in one plane. They would cut each other if they wrote depth.
        glDepthMask(GL_FALSE);
        paintLayers();
        glDepthMask(GL_TRUE);
        if (_text._enableDepthWrites) paintDepth();
    }

private:
    void paintDepth()
    {
        const bool hasAlphaTest = _state.getLastAppliedMode(GL_ALPHA_TEST);
        if (!hasAlphaTest) _state.applyAttribute(painterAttributes().onlyInk.get());
        _state.applyMode(GL_ALPHA_TEST, true);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        paintLayers();
        restoreColorMask(_state);
        _state.applyMode(GL_ALPHA_TEST, hasAlphaTest);
    }

    void paintLayers()
    {
        _text.drawDecoration(_renderInfo, _multiplier);
        if (!(_text._drawMode & TEXT) || _text._meshesAreStale) return;

        if (_useInkMode)
            _state.applyAttribute(_text._inkMode.get());
        else
            useTexturing();
        paintBackdrop();
        setCurrentColor(_state, _text._color, _multiplier);
        paintPages(0);
        if (_useInkMode)
            _state.applyAttribute(&noInkMode());
        else
            _state.applyTextureMode(0, GL_TEXTURE_2D, false);
    }

    void useTexturing()
    {
        const PainterAttributes& attributes = painterAttributes();
        // The luminance of a distance field must not darken the colour.
        if (_text._shaderTechnique & SIGNED_DISTANCE_FIELD)
            _state.applyTextureAttribute(0, attributes.modulateAlphaOnly.get());
        else
            _state.applyTextureAttribute(0, attributes.modulate.get());
        _state.applyTextureMode(0, GL_TEXTURE_2D, true);
    }

    void paintBackdrop()
    {
        if (_text._backdropType == NONE || (_text._backdropType == OUTLINE && _useInkMode)) return;
        osg::Vec4 color = _text._backdropColor;
        if (_text._colorGradientMode == SOLID) color.a() *= _text._color.a();
        setCurrentColor(_state, color, _multiplier);

        // With no shader, an outline is eight shadows.
        const int copies = _text._backdropType == OUTLINE ? 8 : 1;
        const osg::Vec2 radius = emSizeOf(_text) * outlineWidth(_text);
        for (int i = 0; i < copies; ++i)
        {
            const osg::Vec2 around(radius.x() * std::cos(i * osg::PI_4f), radius.y() * std::sin(i * osg::PI_4f));
            _coordinates.shift(copies > 1 ? around : backdropShift(_text));
            paintPages(1);
        }
        _coordinates.shift({});
    }

    /// The layer is 0 for the characters and 1 for their backdrop.
    void paintPages(unsigned int layer)
    {
        unsigned int slot = FIRST_FREE_MESH + layer;
        for (const auto& [page, quads] : _text._textureGlyphQuadMap)
        {
            _state.applyTextureAttribute(0, page.get());
            if (slot < _text._meshes.size() && _text._meshes[slot])
                _text._meshes[slot]->drawImplementation(_renderInfo);
            slot += 2;
        }
    }

    const Text& _text;
    osg::State& _state;
    osg::RenderInfo _renderInfo;
    const osg::Vec4 _multiplier;
    const LayoutCoordinates _coordinates;
    const bool _useInkMode;
};

void Text::drawImplementation(osg::RenderInfo& renderInfo) const
{
    drawImplementation(*renderInfo.getState(), osg::Vec4(1, 1, 1, 1));
}

void Text::drawImplementation(osg::State& state, const osg::Vec4& colorMultiplier) const
{
    Painter(*this, state, colorMultiplier).paint();
}
} // namespace osgText
