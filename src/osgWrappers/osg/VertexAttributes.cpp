// The state attributes that act before rasterisation ends: lighting, clipping, and how primitives become fragments.
#include "Layouts.h"

#include <osg/ClipControl>
#include <osg/ClipPlane>
#include <osg/CullFace>
#include <osg/FrontFace>
#include <osg/Hint>
#include <osg/Light>
#include <osg/LightModel>
#include <osg/LineStipple>
#include <osg/LineWidth>
#include <osg/Material>
#include <osg/PatchParameter>
#include <osg/Point>
#include <osg/PointSprite>
#include <osg/PolygonMode>
#include <osg/PolygonOffset>
#include <osg/PolygonStipple>
#include <osg/PrimitiveRestartIndex>
#include <osg/ShadeModel>
#include <osg/VertexAttribDivisor>
#include <osg/Viewport>

#include <algorithm>

namespace wrappers
{

namespace
{

constexpr const char* originNames = "LOWER_LEFT=0x8CA1 UPPER_LEFT";

template<typename T, typename Set> void transferFaces(Transfer& io, bool shared, T front, T back, Set set)
{
    shared = io.value(shared);
    front = io.keyword("Front").value(front);
    back = io.keyword("Back").last(back);
    if (!io.apply()) return;
    set(shared ? osg::Material::FRONT_AND_BACK : osg::Material::FRONT, front);
    if (!shared) set(osg::Material::BACK, back);
}

#define OSG_MATERIAL_TERM(NAME)                                                                                        \
    table.custom(#NAME, [](Transfer& io, C& material) {                                                                \
        transferFaces(io, material.get##NAME##FrontAndBack(), material.get##NAME(C::FRONT),                            \
                      material.get##NAME(C::BACK),                                                                     \
                      [&](C::Face face, auto value) { material.set##NAME(face, value); });                             \
    })

void describeLighting(Library& library)
{
    CLASS(Material, "StateAttribute")
    {
        ENUM(ColorMode, "AMBIENT=0x1200 DIFFUSE SPECULAR EMISSION=0x1600 AMBIENT_AND_DIFFUSE=0x1602 OFF");
        OSG_MATERIAL_TERM(Ambient);
        OSG_MATERIAL_TERM(Diffuse);
        OSG_MATERIAL_TERM(Specular);
        OSG_MATERIAL_TERM(Emission);
        OSG_MATERIAL_TERM(Shininess);
    }
    CLASS(Light, "StateAttribute")
    {
        VALUE(int, LightNum);
        VALUE(osg::Vec4f, Ambient);
        VALUE(osg::Vec4f, Diffuse);
        VALUE(osg::Vec4f, Specular);
        VALUE(osg::Vec4f, Position);
        VALUE(osg::Vec3f, Direction);
        VALUE(float, ConstantAttenuation);
        VALUE(float, LinearAttenuation);
        VALUE(float, QuadraticAttenuation);
        VALUE(float, SpotExponent);
        VALUE(float, SpotCutoff);
    }
    CLASS(LightModel, "StateAttribute")
    {
        VALUE(osg::Vec4f, AmbientIntensity);
        ENUM(ColorControl, "SEPARATE_SPECULAR_COLOR SINGLE_COLOR");
        VALUE(bool, LocalViewer);
        VALUE(bool, TwoSided);
    }
    CLASS(ShadeModel, "StateAttribute") { ENUM(Mode, "FLAT=0x1D00 SMOOTH"); }
}

void describeVertexFlow(Library& library)
{
    CLASS(VertexAttribDivisor, "StateAttribute")
    {
        VALUE(unsigned, Index);
        VALUE(unsigned, Divisor);
    }
    CLASS(PrimitiveRestartIndex, "StateAttribute")
    {
        table.custom("RestartIndex", [](Transfer& io, C& restart) {
            if (io.version() <= 97) return io.endLine();
            if (const unsigned int index = io.last(restart.getRestartIndex()); io.apply())
                restart.setRestartIndex(index);
        });
    }
    CLASS(PatchParameter, "StateAttribute")
    {
        VALUE(int, Vertices);
        VALUE(osg::Vec2f, PatchDefaultInnerLevel);
        VALUE(osg::Vec4f, PatchDefaultOuterLevel);
    }
    CLASS(ClipPlane, "StateAttribute")
    {
        VALUE(osg::Vec4d, ClipPlane);
        VALUE(unsigned, ClipPlaneNum);
    }
    CLASS(ClipControl, "StateAttribute")
    {
        ENUM(Origin, originNames);
        ENUM(DepthMode, "NEGATIVE_ONE_TO_ONE=0x935E ZERO_TO_ONE");
    }
    CLASS(Viewport, "StateAttribute")
    {
        table.custom("Area", [](Transfer& io, C& port) {
            const osg::Vec4d area = io.last(osg::Vec4d(port.x(), port.y(), port.width(), port.height()));
            if (io.apply()) port.setViewport(area[0], area[1], area[2], area[3]);
        });
    }
    CLASS(Hint, "StateAttribute")
    {
        GL_NAME(Target);
        GL_NAME(Mode);
    }
}

void transferPolygonMode(Transfer& io, osg::Object& object)
{
    using C = osg::PolygonMode;
    static const osgDB::IntLookup names("POINT=0x1B00 LINE FILL");
    auto& mode = as<C>(object);
    const bool shared = io.keyword("UseFrontAndBack").last(mode.getFrontAndBack());
    const int front = io.keyword("Front").named(names, mode.getMode(C::FRONT));
    io.endLine();
    const int back = io.keyword("Back").named(names, mode.getMode(C::BACK));
    io.endLine();
    if (!io.apply()) return;
    mode.setMode(shared ? C::FRONT_AND_BACK : C::FRONT, static_cast<C::Mode>(front));
    if (!shared) mode.setMode(C::BACK, static_cast<C::Mode>(back));
}

void transferStipple(Transfer& io, osg::Object& object)
{
    constexpr unsigned int size = 128;
    auto& stipple = as<osg::PolygonStipple>(object);
    unsigned char mask[size];
    std::copy_n(stipple.getMask(), size, mask);
    if (!io.isBinary())
        transferHexBytes(io, mask, size);
    else if (io.value(size) == size)
        io.numbers(mask, size, GL_UNSIGNED_BYTE, 0);
    else
        io.in().throwException("a polygon stipple must have 128 bytes");
    if (io.apply()) stipple.setMask(mask);
}

void describeRasterisation(Library& library)
{
    CLASS(CullFace, "StateAttribute") { ENUM(Mode, "FRONT=0x404 BACK FRONT_AND_BACK=0x408"); }
    CLASS(FrontFace, "StateAttribute") { ENUM(Mode, "CLOCKWISE=0x900 COUNTER_CLOCKWISE"); }
    CLASS(PolygonMode, "StateAttribute") { table.layout("Mode", nullptr, transferPolygonMode); }
    CLASS(PolygonStipple, "StateAttribute") { table.layout("Mask", nullptr, transferStipple); }
    CLASS(PolygonOffset, "StateAttribute")
    {
        VALUE(float, Factor);
        VALUE(float, Units);
    }
    CLASS(LineWidth, "StateAttribute") { VALUE(float, Width); }
    CLASS(LineStipple, "StateAttribute")
    {
        VALUE(int, Factor);
        HEX(unsigned short, Pattern);
    }
    CLASS(PointSprite, "StateAttribute") { ENUM(CoordOriginMode, originNames); }
    CLASS(Point, "StateAttribute")
    {
        VALUE(float, Size);
        VALUE(float, FadeThresholdSize);
        VALUE(osg::Vec3f, DistanceAttenuation);
        VALUE(float, MinSize);
        VALUE(float, MaxSize);
    }
}

} // namespace

void describeVertexAttributes(Library& library)
{
    describeLighting(library);
    describeVertexFlow(library);
    describeRasterisation(library);
}

} // namespace wrappers
