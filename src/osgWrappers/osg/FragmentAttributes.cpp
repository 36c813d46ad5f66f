// The state attributes that act on fragments: fog, the tests, and what reaches the colour buffer.
#include "osgWrappers/table/Table.h"

#include <osg/AlphaFunc>
#include <osg/BlendColor>
#include <osg/BlendEquationi>
#include <osg/BlendFunci>
#include <osg/ClampColor>
#include <osg/ColorMaski>
#include <osg/ColorMatrix>
#include <osg/Depth>
#include <osg/Fog>
#include <osg/LogicOp>
#include <osg/Multisample>
#include <osg/SampleMaski>
#include <osg/Scissor>
#include <osg/Stencil>
#include <osg/StencilTwoSided>

namespace wrappers
{

namespace
{

constexpr const char* stencilOperationNames =
    "ZERO INVERT=0x150A KEEP=0x1E00 REPLACE INCR DECR INCR_WRAP=0x8507 DECR_WRAP";
constexpr const char* blendEquationNames = "LOGIC_OP=0xBF1 FUNC_ADD=0x8006 RGBA_MIN RGBA_MAX FUNC_SUBTRACT=0x800A "
                                           "FUNC_REVERSE_SUBTRACT ALPHA_MIN=0x8320 ALPHA_MAX";

template<typename T> T transferStencilValue(Transfer& io, T value)
{
    static const osgDB::IntLookup functions(comparisonNames), operations(stencilOperationNames);
    if constexpr (std::is_enum_v<T>)
        return static_cast<T>(
            io.named(std::is_same_v<T, osg::StencilTwoSided::Function> ? functions : operations, value));
    else
        return io.value(value);
}

#define OSG_STENCIL_SIDES(NAME)                                                                                        \
    table.custom(#NAME, [](Transfer& io, C& stencil) {                                                                 \
        for (C::Face face : {C::FRONT, C::BACK})                                                                       \
        {                                                                                                              \
            const auto value =                                                                                         \
                transferStencilValue(io.keyword(face == C::FRONT ? "Front" : "Back"), stencil.get##NAME(face));        \
            if (io.apply()) stencil.set##NAME(face, value);                                                            \
        }                                                                                                              \
        io.endLine();                                                                                                  \
    })

void describeStencils(Library& library)
{
    CLASS(Stencil, "StateAttribute")
    {
        ENUM(Function, comparisonNames);
        VALUE(int, FunctionRef);
        HEX(unsigned, FunctionMask);
        ENUM(StencilFailOperation, stencilOperationNames);
        ENUM(StencilPassAndDepthFailOperation, stencilOperationNames);
        ENUM(StencilPassAndDepthPassOperation, stencilOperationNames);
        HEX(unsigned, WriteMask);
    }
    CLASS(StencilTwoSided, "StateAttribute")
    {
        OSG_STENCIL_SIDES(Function);
        OSG_STENCIL_SIDES(FunctionRef);
        OSG_STENCIL_SIDES(FunctionMask);
        OSG_STENCIL_SIDES(StencilFailOperation);
        OSG_STENCIL_SIDES(StencilPassAndDepthFailOperation);
        OSG_STENCIL_SIDES(StencilPassAndDepthPassOperation);
        OSG_STENCIL_SIDES(WriteMask);
    }
}

void describeFragmentTests(Library& library)
{
    CLASS(AlphaFunc, "StateAttribute")
    {
        ENUM(Function, comparisonNames);
        VALUE(float, ReferenceValue);
    }
    CLASS(Depth, "StateAttribute")
    {
        ENUM(Function, comparisonNames);
        VALUE(double, ZNear);
        VALUE(double, ZFar);
        VALUE(bool, WriteMask);
    }
    CLASS(Scissor, "StateAttribute")
    {
        table.custom("Area", [](Transfer& io, C& scissor) {
            const osg::Vec4i box = io.last(osg::Vec4i(scissor.x(), scissor.y(), scissor.width(), scissor.height()));
            if (io.apply()) scissor.setScissor(box[0], box[1], box[2], box[3]);
        });
    }
    CLASS(Multisample, "StateAttribute")
    {
        VALUE(float, Coverage);
        VALUE(bool, Invert);
        ENUM(Hint, "DONT_CARE=0x1100 FASTEST NICEST");
    }
    CLASS(SampleMaski, "StateAttribute")
    {
        table.custom("Masks", [](Transfer& io, C& samples) {
            for (unsigned int word = 0; word < 2 && io.version() > 96; ++word)
                if (const unsigned int mask = io.value(samples.getMask(word)); io.apply()) samples.setMask(mask, word);
            io.endLine();
        });
    }
}

void describeColorOutput(Library& library)
{
    CLASS(BlendColor, "StateAttribute") { VALUE(osg::Vec4f, ConstantColor); }
    CLASS(BlendEquation, "StateAttribute")
    {
        ENUM(EquationRGB, blendEquationNames);
        ENUM(EquationAlpha, blendEquationNames);
    }
    CLASS(BlendFunc, "StateAttribute")
    {
        GL_NAME(SourceRGB);
        GL_NAME(SourceAlpha);
        GL_NAME(DestinationRGB);
        GL_NAME(DestinationAlpha);
    }
    CLASS(ColorMask, "StateAttribute")
    {
        VALUE(bool, RedMask);
        VALUE(bool, GreenMask);
        VALUE(bool, BlueMask);
        VALUE(bool, AlphaMask);
    }
    CLASS(BlendEquationi, "StateAttribute BlendEquation") { VALUE(unsigned, Index); }
    CLASS(BlendFunci, "StateAttribute BlendFunc") { VALUE(unsigned, Index); }
    CLASS(ColorMaski, "StateAttribute ColorMask") { VALUE(unsigned, Index); }
    CLASS(ColorMatrix, "StateAttribute") { VALUE(osg::Matrixd, Matrix); }
    CLASS(ClampColor, "StateAttribute")
    {
        GL_NAME(ClampVertexColor);
        GL_NAME(ClampFragmentColor);
        GL_NAME(ClampReadColor);
    }
    CLASS(LogicOp, "StateAttribute")
    {
        ENUM(Opcode, "CLEAR=0x1500 AND AND_REVERSE COPY AND_INVERTED NOOP XOR OR NOR EQUIV INVERT OR_REVERSE "
                     "COPY_INVERTED OR_INVERTED NAND SET");
    }
}

} // namespace

void describeFragmentAttributes(Library& library)
{
    CLASS(Fog, "StateAttribute")
    {
        ENUM(Mode, "EXP=0x800 EXP2 LINEAR=0x2601");
        VALUE(float, Start);
        VALUE(float, End);
        VALUE(float, Density);
        VALUE(osg::Vec4f, Color);
        GL_NAME(FogCoordinateSource);
        VALUE(bool, UseRadialFog);
    }
    describeFragmentTests(library);
    describeStencils(library);
    describeColorOutput(library);
}

} // namespace wrappers
