#pragma once

#include <cstdint>

namespace osgPlugins::dds::header
{
/// The places of the header's 32-bit little-endian words, counted from the magic number.
enum DdsWord
{
    Magic = 0,
    Size = 1,
    Flags = 2,
    Height = 3,
    Width = 4,
    Pitch = 5,
    Depth = 6,
    LevelCount = 7,
    PixelFormatSize = 19,
    PixelFlags = 20,
    Code = 21,
    BitCount = 22,
    RedMask = 23,
    GreenMask = 24,
    BlueMask = 25,
    AlphaMask = 26,
    Caps = 27,
    MoreCaps = 28,
    DxgiFormat = 32,
    Dimension = 33,
    ArraySize = 35
};

constexpr std::uint32_t hasDepthFlag = 0x800000;
constexpr std::uint32_t alphaPixelsFlag = 0x1, alphaOnlyFlag = 0x2, codeFlag = 0x4, rgbFlag = 0x40,
                        luminanceFlag = 0x20000;
} // namespace osgPlugins::dds::header
