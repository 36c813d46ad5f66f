// The fixed-function attributes that have nothing to do with textures.
#include "Parts.h"

#include <osg/AlphaFunc>
#include <osg/BlendColor>
#include <osg/BlendEquation>
#include <osg/BlendFunc>
#include <osg/ClipControl>
#include <osg/ClipPlane>
#include <osg/ColorMask>
#include <osg/ColorMatrix>
#include <osg/CullFace>
#include <osg/Depth>
#include <osg/Fog>
#include <osg/FrontFace>
#include <osg/Light>
#include <osg/LightModel>
#include <osg/LineStipple>
#include <osg/LineWidth>
#include <osg/Material>
#include <osg/Point>
#include <osg/PointSprite>
#include <osg/PolygonMode>
#include <osg/PolygonOffset>
#include <osg/Scissor>
#include <osg/ShadeModel>
#include <osg/Stencil>
#include <osg/Viewport>

namespace osgDB::dotosg
{

namespace
{

using osg::Material;

const Names faces = NAMES(Material::Face, FRONT, BACK, FRONT_AND_BACK);
const Names colorModes = NAMES(Material::ColorMode, AMBIENT, DIFFUSE, SPECULAR, EMISSION, AMBIENT_AND_DIFFUSE, OFF);
const Names colorControls = NAMES(osg::LightModel::ColorControl, SINGLE_COLOR, SEPARATE_SPECULAR_COLOR);
const Names shadeModes = NAMES(osg::ShadeModel::Mode, FLAT, SMOOTH);
const Names fogModes = NAMES(osg::Fog::Mode, LINEAR, EXP, EXP2);
const Names fogSources = NAMES(osg::Fog::FogCoordinateSource, FOG_COORDINATE, FRAGMENT_DEPTH);
const Names windings = NAMES(osg::FrontFace::Mode, CLOCKWISE, COUNTER_CLOCKWISE);
const Names polygonModes = NAMES(osg::PolygonMode::Mode, POINT, LINE, FILL);
const Names origins = NAMES(osg::ClipControl::Origin, LOWER_LEFT, UPPER_LEFT);
const Names depthModes = NAMES(osg::ClipControl::DepthMode, NEGATIVE_ONE_TO_ONE, ZERO_TO_ONE);
const Names comparisons = NAMES(osg::Depth::Function, NEVER, LESS, EQUAL, LEQUAL, GREATER, NOTEQUAL, GEQUAL, ALWAYS);
const Names stencilOperations =
    NAMES(osg::Stencil::Operation, KEEP, ZERO, REPLACE, INCR, DECR, INVERT, INCR_WRAP, DECR_WRAP);
const Names blendFactors =
    NAMES(osg::BlendFunc::BlendFuncMode, ZERO, ONE, SRC_COLOR, ONE_MINUS_SRC_COLOR, SRC_ALPHA, ONE_MINUS_SRC_ALPHA,
          SRC_ALPHA_SATURATE, DST_COLOR, ONE_MINUS_DST_COLOR, DST_ALPHA, ONE_MINUS_DST_ALPHA, CONSTANT_COLOR,
          ONE_MINUS_CONSTANT_COLOR, CONSTANT_ALPHA, ONE_MINUS_CONSTANT_ALPHA);
const Names blendEquations = NAMES(osg::BlendEquation::Equation, FUNC_ADD, FUNC_SUBTRACT, FUNC_REVERSE_SUBTRACT,
                                   RGBA_MIN, RGBA_MAX, ALPHA_MIN, ALPHA_MAX, LOGIC_OP);

// Lighting

/// A property with one field for both faces, or one for each. `get` and `set` take the face.
template<class Get, class Set> void byFace(Fields& io, std::string_view keyword, bool isAlike, Get get, Set set)
{
    if (!io.at(keyword)) return;
    for (Material::Face face : {Material::FRONT, Material::BACK})
    {
        auto value = get(face);
        if (io.reading() ? io.in()[1].isFloat() : isAlike)
        {
            if (io.field(keyword, {value})) set(Material::FRONT_AND_BACK, value);
            return;
        }
        if (io.field(keyword, {named(face, faces), value})) set(face, value);
    }
}

/// Old files may leave out the alpha.
void supplyAlpha(Input& in)
{
    const int first = in[1].isFloat() ? 1 : 2;
    const Field& fourth = in[first + 3];
    if (in[first + 2].isFloat() &&
        (fourth.isCloseBracket() || std::isalpha(fourth.getText()[0], std::locale::classic())) && !fourth.isFloat())
        in.insert(first + 3, "1");
}

#define BY_FACE(keyword, Name)                                                                                         \
    byFace(                                                                                                            \
        io, keyword, self.get##Name##FrontAndBack(), [&](Material::Face face) { return self.get##Name(face); },        \
        [&](Material::Face face, const auto& value) { self.set##Name(face, value); })
#define MATERIAL_COLOR(keyword, Name)                                                                                  \
    if (io.reading() && io.at(keyword)) supplyAlpha(io.in());                                                          \
    BY_FACE(keyword, Name)

RECORD(osg, Material, "Object StateAttribute Material")
{
    CHOICE("ColorMode", ColorMode, colorModes);
    MATERIAL_COLOR("ambientColor", Ambient);
    MATERIAL_COLOR("diffuseColor", Diffuse);
    MATERIAL_COLOR("specularColor", Specular);
    MATERIAL_COLOR("emissionColor", Emission);
    BY_FACE("shininess", Shininess);
    if (io.writing()) return;
    MATERIAL_COLOR("emissiveColor", Emission);
    if (float transparency = 0; io.field("transparency", {transparency}))
        self.setTransparency(self.FRONT_AND_BACK, transparency);
}
#undef MATERIAL_COLOR
#undef BY_FACE

RECORD(osg, Light, "Object StateAttribute Light")
{
    FIELD("light_num", LightNum);
    FIELD("ambient", Ambient);
    FIELD("diffuse", Diffuse);
    FIELD("specular", Specular);
    FIELD("position", Position);
    FIELD("direction", Direction);
    FIELD("constant_attenuation", ConstantAttenuation);
    FIELD("linear_attenuation", LinearAttenuation);
    FIELD("quadratic_attenuation", QuadraticAttenuation);
    FIELD("spot_exponent", SpotExponent);
    FIELD("spot_cutoff", SpotCutoff);
}

RECORD(osg, LightModel, "Object StateAttribute LightModel")
{
    FIELD("ambientIntensity", AmbientIntensity);
    CHOICE("colorControl", ColorControl, colorControls);
    FIELD("localViewer", LocalViewer);
    FIELD("twoSided", TwoSided);
}

RECORD(osg, ShadeModel, "Object StateAttribute ShadeModel") { CHOICE("mode", Mode, shadeModes); }

RECORD(osg, Fog, "Object StateAttribute Fog")
{
    CHOICE("mode", Mode, fogModes);
    FIELD("density", Density);
    FIELD("start", Start);
    FIELD("end", End);
    FIELD("color", Color);
    CHOICE("fogCoordinateSource", FogCoordinateSource, fogSources);
    LOST(self.getUseRadialFog(), "radial fog");
}

// Points, lines and polygons

RECORD(osg, Point, "Object StateAttribute Point")
{
    FIELD("size", Size);
    FIELD("fade_threshold_size", FadeThresholdSize);
    FIELD("distance_attenuation", DistanceAttenuation);
    if (io.reading()) return;
    const osg::ref_ptr<osg::Point> usual = new osg::Point;
    LOST(self.getMinSize() != usual->getMinSize() || self.getMaxSize() != usual->getMaxSize(), "a point's size limits");
}

RECORD(osg, PointSprite, "Object StateAttribute PointSprite") { CHOICE("coordOriginMode", CoordOriginMode, origins); }
RECORD(osg, LineWidth, "Object StateAttribute LineWidth") { FIELD("width", Width); }

RECORD(osg, LineStipple, "Object StateAttribute LineStipple")
{
    FIELD("factor", Factor);
    SPELT("pattern", Pattern, Hex);
}

RECORD(osg, CullFace, "Object StateAttribute CullFace") { CHOICE("mode", Mode, faces); }
RECORD(osg, FrontFace, "Object StateAttribute FrontFace") { CHOICE("mode", Mode, windings); }

RECORD(osg, PolygonMode, "Object StateAttribute PolygonMode")
{
    static const Names sides = NAMES(osg::PolygonMode::Face, FRONT, BACK, FRONT_AND_BACK);
    const auto side = [&](osg::PolygonMode::Face face) {
        auto mode = self.getMode(face == self.BACK ? self.BACK : self.FRONT);
        if (io.field("mode", {named(face, sides), named(mode, polygonModes)})) self.setMode(face, mode);
    };
    if (self.getFrontAndBack()) return side(self.FRONT_AND_BACK);
    side(self.FRONT);
    side(self.BACK);
}

RECORD(osg, PolygonOffset, "Object StateAttribute PolygonOffset")
{
    FIELD("factor", Factor);
    FIELD("units", Units);
}

// Clipping

RECORD(osg, ClipPlane, "Object StateAttribute ClipPlane")
{
    FIELD("clipPlaneNum", ClipPlaneNum);
    FIELD("plane", ClipPlane);
}

RECORD(osg, ClipControl, "Object StateAttribute ClipControl")
{
    CHOICE("origin", Origin, origins);
    CHOICE("depthMode", DepthMode, depthModes);
}

template<class Area> void rectangle(Fields& io, Area& self)
{
    io.field("x", {self.x()});
    io.field("y", {self.y()});
    io.field("width", {self.width()});
    io.field("height", {self.height()});
}

RECORD(osg, Viewport, "Object StateAttribute Viewport") { rectangle(io, self); }
RECORD(osg, Scissor, "Object StateAttribute Scissor") { rectangle(io, self); }

// Fragment tests and blending

RECORD(osg, AlphaFunc, "Object StateAttribute AlphaFunc")
{
    CHOICE("comparisonFunc", Function, comparisons);
    FIELD("referenceValue", ReferenceValue);
}

RECORD(osg, Depth, "Object StateAttribute Depth")
{
    CHOICE("function", Function, comparisons);
    FIELD("writeMask", WriteMask);
    if (double from = self.getZNear(), to = self.getZFar(); io.field("range", {from, to})) self.setRange(from, to);
}

RECORD(osg, Stencil, "Object StateAttribute Stencil")
{
    CHOICE("function", Function, comparisons);
    FIELD("functionRef", FunctionRef);
    SPELT("functionMask", FunctionMask, Hex);
    CHOICE("stencilFailOperation", StencilFailOperation, stencilOperations);
    CHOICE("stencilPassAndDepthFailOperation", StencilPassAndDepthFailOperation, stencilOperations);
    CHOICE("stencilPassAndDepthPassOperation", StencilPassAndDepthPassOperation, stencilOperations);
    SPELT("writeMask", WriteMask, Hex);
}

OLD_NAME(Transparency, osg, BlendFunc, "Object StateAttribute BlendFunc");
RECORD(osg, BlendFunc, "Object StateAttribute BlendFunc")
{
    CHOICE("source", Source, blendFactors);
    CHOICE("destination", Destination, blendFactors);
    if (io.reading() || self.getSourceAlpha() != self.getSource()) CHOICE("sourceAlpha", SourceAlpha, blendFactors);
    if (io.reading() || self.getDestinationAlpha() != self.getDestination())
        CHOICE("destinationAlpha", DestinationAlpha, blendFactors);
}

RECORD(osg, BlendColor, "Object StateAttribute BlendColor") { FIELD("constantColor", ConstantColor); }

RECORD(osg, BlendEquation, "Object StateAttribute BlendEquation")
{
    const bool isAlike = self.getEquationRGB() == self.getEquationAlpha();
    if (io.reading() || isAlike) CHOICE("equation", Equation, blendEquations);
    if (io.writing() && isAlike) return;
    CHOICE("equationRGB", EquationRGB, blendEquations);
    CHOICE("equationAlpha", EquationAlpha, blendEquations);
}

RECORD(osg, ColorMask, "Object StateAttribute ColorMask")
{
    SPELT("redMask", RedMask, OnOff);
    SPELT("greenMask", GreenMask, OnOff);
    SPELT("blueMask", BlueMask, OnOff);
    SPELT("alphaMask", AlphaMask, OnOff);
}

RECORD(osg, ColorMatrix, "Object StateAttribute ColorMatrix") { MATRIX("Matrix", Matrix); }

} // namespace

} // namespace osgDB::dotosg
