#pragma once

#include "EdgeStyle.h"

#include <osg/GL>
#include <osg/Matrixf>
#include <osg/Vec3f>
#include <osg/Vec4f>

#include <array>
#include <cstdint>

namespace osg::pipeline
{
constexpr unsigned maxLights = 8;
constexpr unsigned maxTextureUnits = 8;
constexpr unsigned maxClipPlanes = 6;

/// Where the fixed-function vertex inputs are, as generic attributes.
enum VertexSlot : unsigned
{
    VertexPosition = 0,
    VertexNormal = 1,
    VertexColor = 2,
    VertexTexCoord0 = 3,
    VertexSecondaryColor = 11,
    VertexFogCoord = 12,
    VertexSlotCount = 13
};

// Every struct below starts with OpenGL's initial values, and holds OpenGL's own enumerants.

struct MaterialFace
{
    Vec4f ambient{0.2f, 0.2f, 0.2f, 1};
    Vec4f diffuse{0.8f, 0.8f, 0.8f, 1};
    Vec4f specular{0, 0, 0, 1};
    Vec4f emission{0, 0, 0, 1};
    float shininess = 0;
};

struct MaterialState
{
    MaterialFace front, back;
    GLenum tracking = 0; ///< 0, or the glColorMaterial term that follows the vertex colour
};

struct LightState
{
    Vec4f ambient{0, 0, 0, 1};
    Vec4f diffuse{0, 0, 0, 1};
    Vec4f specular{0, 0, 0, 1};
    Vec4f position{0, 0, 1, 0};    ///< in eye space
    Vec3f spotDirection{0, 0, -1}; ///< in eye space, not normalised
    float spotExponent = 0;
    float spotCutoff = 180;
    Vec3f attenuation{1, 0, 0}; ///< constant, linear, quadratic
};

struct LightModelState
{
    Vec4f ambient{0.2f, 0.2f, 0.2f, 1};
    bool localViewer = false;
    bool twoSided = false;
    bool separateSpecular = false;
};

struct FogState
{
    GLenum mode = GL_EXP;
    Vec4f color{0, 0, 0, 0};
    float density = 1, start = 0, end = 1;
    bool useFogCoordinate = false;
    bool radial = false;
};

struct AlphaTestState
{
    GLenum function = GL_ALWAYS;
    float reference = 0;
};

struct ShadingState
{
    bool flat = false;
    bool floatTarget = false; ///< a colour buffer that is drawn into holds floating-point numbers
    GLenum clampVertexColor = GL_TRUE;
    GLenum clampFragmentColor = GL_FIXED_ONLY;

    bool clamps(GLenum setting) const { return setting == GL_FIXED_ONLY ? !floatTarget : setting != GL_FALSE; }
};

struct PointState
{
    float size = 1, minSize = 0, maxSize = 100, fadeThreshold = 1;
    Vec3f attenuation{1, 0, 0};
    GLenum spriteOrigin = GL_UPPER_LEFT;
};

struct LineState
{
    float width = 1;
    GLint stippleFactor = 1;
    GLushort stipplePattern = 0xFFFF;
};

struct PolygonState
{
    GLenum frontMode = GL_FILL, backMode = GL_FILL;
    std::array<GLubyte, 128> stipple = solidStipple();

    static std::array<GLubyte, 128> solidStipple();
};

/// Holds for one of the draws by which legacy::choosePasses stands in for what the rasteriser lacks.
struct RasterPass
{
    static constexpr std::uint8_t Front = 1, Back = 2, BothFaces = 3;

    GLenum polygonMode = 0; ///< unless 0, it replaces both of PolygonState's
    std::uint8_t faces = BothFaces;
    bool ofPolygons = false; ///< the points, lines or ribbons are the corners or edges of polygons
    Expansion expansion = Expansion::None;

    // The rest is for expanded edges only.
    bool smooth = false, offset = false, clockwise = false;
    float offsetFactor = 0, offsetUnits = 0;
    Vec4f viewport = {};
};

/// One half, colour or alpha, of GL_COMBINE.
struct Combiner
{
    GLenum function = GL_MODULATE;
    std::array<GLenum, 3> sources{GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT};
    std::array<GLenum, 3> operands{GL_SRC_ALPHA, GL_SRC_ALPHA, GL_SRC_ALPHA};
    float scale = 1;
};

struct TexEnvState
{
    GLenum mode = GL_MODULATE; ///< GL_COMBINE selects the two combiners
    Vec4f color{0, 0, 0, 0};
    Combiner rgb{.operands = {GL_SRC_COLOR, GL_SRC_COLOR, GL_SRC_ALPHA}};
    Combiner alpha;
    float lodBias = 0;
    bool pointSprite = false; ///< GL_COORD_REPLACE
};

/// Indexed by S, T, R, Q.
struct TexGenState
{
    std::array<GLenum, 4> modes{GL_EYE_LINEAR, GL_EYE_LINEAR, GL_EYE_LINEAR, GL_EYE_LINEAR};
    std::array<Vec4f, 4> objectPlanes{Vec4f(1, 0, 0, 0), Vec4f(0, 1, 0, 0), Vec4f(), Vec4f()};
    std::array<Vec4f, 4> eyePlanes = objectPlanes; ///< in eye space
};

struct TexMatState
{
    Matrixf matrix;
    bool scaleByRectangleSize = false;
};

/// The targets that fixed function can sample, in rising priority.
enum class TextureTarget : std::uint8_t
{
    Texture1D,
    Texture2D,
    Rectangle,
    Texture3D,
    CubeMap,
    Count
};

/// The parameters of a texture or sampler that the context leaves to the shader. The axes are bits: S, T, R.
struct ShaderSampling
{
    std::uint8_t clampedAxes = 0; ///< these use GL_CLAMP, so the shader clamps the coordinate
    std::uint8_t borderAxes = 0;  ///< on these the shader mixes in the border
    std::uint8_t levelsRead = 0;  ///< by one look-up: 0 with no mipmap filter, else 1 or 2
    float lodBias = 0;

    // The rest is set only if there are border axes.
    bool minifiesLinearly = false, magnifiesLinearly = false;
    std::uint8_t shadowFunction = 0; ///< the low bits of GL_NEVER to GL_ALWAYS
    Vec4f borderColor;

    bool operator==(const ShaderSampling&) const = default;
};

/// What fixed function has to know about the texture object bound to one target of one unit.
struct TextureBinding
{
    /// GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY, GL_RGB or GL_RGBA; for a depth texture, its depth
    /// mode. 0 if nothing is bound or the texture is incomplete. Sampling must give that format's legacy texel.
    GLenum baseFormat = 0;
    ShaderSampling sampling;
    bool shadow = false; ///< a depth format with comparison on
    float shadowAmbient = 0;
    /// Only of rectangle textures, and of all on a context with no border.
    int width = 0, height = 0, depth = 0, levels = 0;

    bool operator==(const TextureBinding&) const = default;
};

struct TextureUnitState
{
    std::array<TextureBinding, std::size_t(TextureTarget::Count)> bindings;
    TexEnvState environment;
    TexGenState generation;
    TexMatState matrix;
    std::uint8_t enabledTargets = 0;  ///< a bit for each TextureTarget
    std::uint8_t generatedCoords = 0; ///< a bit for each of S, T, R, Q
};

/// The capabilities that core and ES contexts lack, as bits.
enum Capability : std::uint32_t
{
    Light0 = 1u << 0,     // and the 7 bits above
    ClipPlane0 = 1u << 8, // and the 5 bits above
    Lighting = 1u << 14,
    Normalize = 1u << 15,
    RescaleNormal = 1u << 16,
    FogEnabled = 1u << 17,
    AlphaTest = 1u << 18,
    ColorSum = 1u << 19,
    PointSmooth = 1u << 20,
    PointSprites = 1u << 21,
    LineStippled = 1u << 22,
    PolygonStippled = 1u << 23,
    VertexProgramTwoSide = 1u << 24,
    SeamlessCubeMaps = 1u << 25
};

/// The parts of the state whose changes are followed separately. Indexed parts take consecutive numbers.
enum Part : unsigned
{
    PartCapabilities,
    PartMaterial,
    PartLightModel,
    PartFog,
    PartAlphaTest,
    PartShading,
    PartPoint,
    PartLine,
    PartPolygon,
    PartClipPlanes,
    PartModelView,
    PartProjection,
    PartView,
    PartLight0,
    PartTexture0 = PartLight0 + maxLights, ///< a unit's bindings and enables
    PartTexEnv0 = PartTexture0 + maxTextureUnits,
    PartTexGen0 = PartTexEnv0 + maxTextureUnits,
    PartTexMat0 = PartTexGen0 + maxTextureUnits,
    PartCount = PartTexMat0 + maxTextureUnits
};

using PartSet = std::uint64_t;
constexpr PartSet partBit(unsigned part) { return PartSet(1) << part; }

/// All of OpenGL 2.1's fixed-function state, as plain data. Attributes write it and make no OpenGL calls; a back end
/// reads what changed just before a draw. Callers check indices against the limits at the top of this file.
class FixedFunctionState
{
public:
    FixedFunctionState();

    MaterialState& editMaterial() { return edit(PartMaterial, _material); }
    LightState& editLight(unsigned index) { return edit(PartLight0 + index, _lights[index]); }
    LightModelState& editLightModel() { return edit(PartLightModel, _lightModel); }
    FogState& editFog() { return edit(PartFog, _fog); }
    AlphaTestState& editAlphaTest() { return edit(PartAlphaTest, _alphaTest); }
    ShadingState& editShading() { return edit(PartShading, _shading); }
    void setFloatTarget(bool isFloat)
    {
        if (_shading.floatTarget != isFloat) editShading().floatTarget = isFloat;
    }
    PointState& editPoint() { return edit(PartPoint, _point); }
    LineState& editLine() { return edit(PartLine, _line); }
    PolygonState& editPolygon() { return edit(PartPolygon, _polygon); }
    RasterPass& editRasterPass() { return edit(PartPolygon, _rasterPass); }
    /// In eye space.
    Vec4f& editClipPlane(unsigned index) { return edit(PartClipPlanes, _clipPlanes[index]); }
    TexEnvState& editTexEnv(unsigned unit) { return edit(PartTexEnv0 + unit, _units[unit].environment); }
    TexGenState& editTexGen(unsigned unit) { return edit(PartTexGen0 + unit, _units[unit].generation); }
    TexMatState& editTexMat(unsigned unit) { return edit(PartTexMat0 + unit, _units[unit].matrix); }

    void setTextureBinding(unsigned unit, TextureTarget target, const TextureBinding& binding)
    {
        TextureBinding& bound = _units[unit].bindings[std::size_t(target)];
        if (bound != binding) edit(PartTexture0 + unit, bound) = binding;
    }

    /// These two return false for a mode that is not fixed function's.
    bool setMode(GLenum mode, bool enabled);
    bool setTextureMode(unsigned unit, GLenum mode, bool enabled);

    const MaterialState& material() const { return _material; }
    const LightState& light(unsigned index) const { return _lights[index]; }
    const LightModelState& lightModel() const { return _lightModel; }
    const FogState& fog() const { return _fog; }
    const AlphaTestState& alphaTest() const { return _alphaTest; }
    const ShadingState& shading() const { return _shading; }
    const PointState& point() const { return _point; }
    const LineState& line() const { return _line; }
    const PolygonState& polygon() const { return _polygon; }
    const RasterPass& rasterPass() const { return _rasterPass; }
    const Vec4f& clipPlane(unsigned index) const { return _clipPlanes[index]; }
    const TextureUnitState& unit(unsigned index) const { return _units[index]; }
    std::uint32_t capabilities() const { return _capabilities; }
    bool has(std::uint32_t capability) const { return _capabilities & capability; }

    /// Says which capabilities the context's rasteriser lacks.
    void setEmulated(std::uint32_t capabilities) { edit(PartCapabilities, _emulated) = capabilities; }
    /// Whether it is on, and left to the shaders.
    bool emulates(std::uint32_t capability) const { return _capabilities & _emulated & capability; }
    bool stipplesEdges() const { return emulates(LineStippled) && _rasterPass.expansion >= Expansion::Lines; }

    void markChanged(PartSet parts) { _changed |= parts; }
    /// The parts edited since the last call.
    PartSet takeChanges()
    {
        const PartSet changed = _changed;
        _changed = 0;
        return changed;
    }

private:
    template<class T> T& edit(unsigned part, T& value)
    {
        _changed |= partBit(part);
        return value;
    }

    PartSet _changed = ~PartSet(0);
    std::uint32_t _capabilities = 0, _emulated = 0;
    MaterialState _material;
    LightModelState _lightModel;
    FogState _fog;
    AlphaTestState _alphaTest;
    ShadingState _shading;
    PointState _point;
    LineState _line;
    PolygonState _polygon;
    RasterPass _rasterPass;
    std::array<LightState, maxLights> _lights;
    std::array<Vec4f, maxClipPlanes> _clipPlanes;
    std::array<TextureUnitState, maxTextureUnits> _units;
};
} // namespace osg::pipeline
