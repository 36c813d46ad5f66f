// The fixed-function attributes.
#include "Parts.h"

#include <osg/AlphaFunc>
#include <osg/BlendColor>
#include <osg/BlendEquation>
#include <osg/BlendFunc>
#include <osg/ClipPlane>
#include <osg/ColorMask>
#include <osg/CullFace>
#include <osg/Depth>
#include <osg/Fog>
#include <osg/FrontFace>
#include <osg/Light>
#include <osg/LightModel>
#include <osg/LineStipple>
#include <osg/LineWidth>
#include <osg/Material>
#include <osg/Multisample>
#include <osg/Point>
#include <osg/PointSprite>
#include <osg/PolygonMode>
#include <osg/PolygonOffset>
#include <osg/PolygonStipple>
#include <osg/Scissor>
#include <osg/ShadeModel>
#include <osg/Stencil>
#include <osg/StencilTwoSided>
#include <osg/Viewport>

#include <algorithm>

namespace ive
{

namespace
{

/// The setters would clamp the shininess, and tie the flags to the order of the calls.
struct MaterialMembers : osg::Material
{
    template<class T>
    static void faces(Transfer& io, Material& self, bool Material::*same, T Material::*front, T Material::*back)
    {
        if (bool value = self.*same; io.field<bool>(value)) self.*same = value;
        for (T Material::*face : {front, back})
            if (T value = self.*face; io.field<T>(value)) self.*face = value;
    }

    static void transfer(Transfer& io, Material& self)
    {
        using M = MaterialMembers;
        faces(io, self, &M::_ambientFrontAndBack, &M::_ambientFront, &M::_ambientBack);
        faces(io, self, &M::_diffuseFrontAndBack, &M::_diffuseFront, &M::_diffuseBack);
        faces(io, self, &M::_specularFrontAndBack, &M::_specularFront, &M::_specularBack);
        faces(io, self, &M::_emissionFrontAndBack, &M::_emissionFront, &M::_emissionBack);
        faces(io, self, &M::_shininessFrontAndBack, &M::_shininessFront, &M::_shininessBack);
    }
};

/// `face` is empty for a Stencil.
template<class Stencil, class... Face> void stencilFace(Transfer& io, Stencil& self, Face... face)
{
    auto function = self.getFunction(face...);
    auto fails = self.getStencilFailOperation(face...);
    auto depthFails = self.getStencilPassAndDepthFailOperation(face...);
    auto passes = self.getStencilPassAndDepthPassOperation(face...);
    io.choice(function, self.ALWAYS);
    const i32 reference = io.value(self.getFunctionRef(face...));
    const u32 mask = io.value(self.getFunctionMask(face...));
    for (auto* operation : {&fails, &depthFails, &passes}) io.choice(*operation, self.DECR_WRAP);
    const u32 writeMask = io.value(self.getWriteMask(face...));
    if (io.writing()) return;
    self.setFunction(face..., function, reference, mask);
    self.setOperation(face..., fails, depthFails, passes);
    self.setWriteMask(face..., writeMask);
}

template<class Area> void rectangle(Transfer& io, Area& self)
{
    attributePart(io, self);
    for (auto* side : {&self.x(), &self.y(), &self.width(), &self.height()})
    {
        const i32 whole = io.value(std::abs(static_cast<double>(*side)) <= INT32_MAX ? static_cast<i32>(*side) : 0);
        if (io.reading()) *side = whole;
        LOST(*side != whole, "fractions of a pixel");
    }
}

bool blendsAlphaAlike(const osg::BlendFunc& blend)
{
    return blend.getSourceRGB() == blend.getSourceAlpha() && blend.getDestinationRGB() == blend.getDestinationAlpha();
}

void addLightingRecords(Records& records)
{
    ATTRIBUTE(0x110, osg::Material)
    {
        CHOICE(ColorMode, self.OFF);
        MaterialMembers::transfer(io, self);
    };
    ATTRIBUTE(0x9, osg::Light)
    {
        FIELD(i32, LightNum);
        FIELD(vec4, Ambient);
        FIELD(vec4, Diffuse);
        FIELD(vec4, Specular);
        FIELD(vec4, Position);
        FIELD(vec3, Direction);
        FIELD(f32, ConstantAttenuation);
        FIELD(f32, LinearAttenuation);
        FIELD(f32, QuadraticAttenuation);
        FIELD(f32, SpotExponent);
        FIELD(f32, SpotCutoff);
    };
    ATTRIBUTE(0x1121, osg::LightModel)
    {
        FIELD(bool, TwoSided);
        FIELD(bool, LocalViewer);
        FIELD(vec4, AmbientIntensity);
        CHOICE(ColorControl, std::max(self.SEPARATE_SPECULAR_COLOR, self.SINGLE_COLOR));
    };
    ATTRIBUTE(0x12A, osg::ShadeModel) { CHOICE(Mode, self.SMOOTH); };
    ATTRIBUTE(0x1133, osg::Fog)
    {
        CHOICE(Mode, self.LINEAR);
        FIELD(f32, Density);
        FIELD(f32, Start);
        FIELD(f32, End);
        FIELD(vec4, Color);
        FIELD(i32, FogCoordinateSource);
        LOST(self.getUseRadialFog(), "radial fog");
    };
}

void addPointAndLineRecords(Records& records)
{
    ATTRIBUTE(0x12B, osg::Point)
    {
        FIELD(f32, Size);
        FIELD(f32, FadeThresholdSize);
        FIELD(vec3, DistanceAttenuation);
        FIELD(f32, MinSize);
        FIELD(f32, MaxSize);
    };
    ATTRIBUTE(0x1131, osg::PointSprite) { CHOICE(CoordOriginMode, self.UPPER_LEFT); };
    ATTRIBUTE(0x12D, osg::LineWidth) { FIELD(f32, Width); };
    ATTRIBUTE(0x1134, osg::LineStipple)
    {
        FIELD(u16, Pattern);
        FIELD(i32, Factor);
    };
}

void addPolygonRecords(Records& records)
{
    ATTRIBUTE(0x128, osg::CullFace) { CHOICE(Mode, self.FRONT_AND_BACK); };
    ATTRIBUTE(0x1123, osg::FrontFace) { CHOICE(Mode, self.COUNTER_CLOCKWISE); };
    ATTRIBUTE(0x1129, osg::PolygonMode)
    {
        for (auto face : {self.FRONT, self.BACK}) CHOICE_OF(face, Mode, self.FILL);
    };
    ATTRIBUTE(0x129, osg::PolygonOffset)
    {
        FIELD(f32, Factor);
        FIELD(f32, Units);
    };
    ATTRIBUTE(0x1135, osg::PolygonStipple)
    {
        constexpr std::size_t size = 32 * 32 / 8;
        std::vector<GLubyte> mask(self.getMask(), self.getMask() + size);
        io.block(mask);
        if (mask.size() != size) throw Failure("a stipple has " + std::to_string(mask.size()) + " bytes, not 128");
        if (io.reading()) self.setMask(mask.data());
    };
    ATTRIBUTE(0x1122, osg::ClipPlane)
    {
        FIELD(osg::Vec4d, ClipPlane);
        FIELD(u32, ClipPlaneNum);
    };
    RECORD(0x1127, osg::Viewport) { rectangle(io, self); };
    RECORD(0x1128, osg::Scissor) { rectangle(io, self); };
}

void addFragmentTestRecords(Records& records)
{
    ATTRIBUTE(0x101, osg::AlphaFunc)
    {
        CHOICE(Function, self.ALWAYS);
        FIELD(f32, ReferenceValue);
    };
    ATTRIBUTE(0x130, osg::Depth)
    {
        CHOICE(Function, self.ALWAYS);
        FIELD(bool, WriteMask);
        FIELD(f32, ZNear);
        FIELD(f32, ZFar);
    };
    ATTRIBUTE(0x131, osg::Stencil) { stencilFace(io, self); };
    ATTRIBUTE(0x132, osg::StencilTwoSided)
    {
        for (auto face : {self.FRONT, self.BACK}) stencilFace(io, self, face);
    };
    ATTRIBUTE(0x1132, osg::Multisample)
    {
        FIELD(f32, Coverage);
        FIELD(bool, Invert);
        CHOICE(Hint, self.NICEST);
    };
}

void addBlendingRecords(Records& records)
{
    ATTRIBUTE(0x103, osg::BlendFunc)
    {
        FIELD(u32, SourceRGB);
        FIELD(u32, DestinationRGB);
        FIELD(u32, SourceAlpha);
        FIELD(u32, DestinationAlpha);
    };
    RECORD_WHEN(0x102, osg::BlendFunc, blendsAlphaAlike(self))
    {
        attributePart(io, self);
        FIELD(u32, Source);
        FIELD(u32, Destination);
    };
    ATTRIBUTE(0x105, osg::BlendColor) { FIELD(vec4, ConstantColor); };
    ATTRIBUTE(0x134, osg::BlendEquation)
    {
        CHOICE(Equation, self.ALPHA_MAX);
        if (io.since(40)) CHOICE(EquationAlpha, self.ALPHA_MAX);
    };
    ATTRIBUTE(0x133, osg::ColorMask)
    {
        FIELD(bool, RedMask);
        FIELD(bool, GreenMask);
        FIELD(bool, BlueMask);
        FIELD(bool, AlphaMask);
    };
}

} // namespace

void addAttributeRecords(Records& records)
{
    addLightingRecords(records);
    addPointAndLineRecords(records);
    addPolygonRecords(records);
    addFragmentTestRecords(records);
    addBlendingRecords(records);
}

} // namespace ive
