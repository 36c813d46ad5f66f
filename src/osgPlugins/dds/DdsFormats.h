#pragma once

#include <osg/GL>

#include <array>
#include <cstdint>
#include <optional>

/// The pixel formats of DirectDraw Surface files, as OpenGL names them.
namespace osgPlugins::dds
{
struct Format
{
    GLenum internalFormat, pixelFormat, type;
};

constexpr std::uint32_t fourCc(const char (&code)[5]) { return code[0] | code[1] << 8 | code[2] << 16 | code[3] << 24; }

/// The code is four letters or a D3DFORMAT number.
std::optional<Format> formatOfCode(std::uint32_t code);
std::optional<Format> formatOfDxgi(std::uint32_t dxgiFormat);
/// The masks are red or luminance, green, blue and alpha.
std::optional<Format> formatOfMasks(std::uint32_t bits, const std::array<std::uint32_t, 4>& masks);

/// How a header names a format: by masks if there are bits, or else by a code if there is one, or else as DXGI does.
struct Description
{
    std::uint32_t bits = 0;
    std::array<std::uint32_t, 4> masks{};
    std::uint32_t code = 0, dxgiFormat = 0;
};

/// The oldest way to name it, which most readers know.
std::optional<Description> describe(GLenum pixelFormat, GLenum type);
} // namespace osgPlugins::dds
