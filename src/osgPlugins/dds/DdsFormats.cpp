#include "DdsFormats.h"

namespace osgPlugins::dds
{
namespace
{
constexpr Format blocks(GLenum format) { return {format, format, GL_UNSIGNED_BYTE}; }

/// A code or number of 0 means that the format has none.
struct NamedFormat
{
    std::uint32_t code, dxgi;
    Format format;
};

constexpr NamedFormat namedFormats[] = {{fourCc("DXT1"), 0, blocks(GL_COMPRESSED_RGB_S3TC_DXT1_EXT)},
                                        {0, 71, blocks(GL_COMPRESSED_RGBA_S3TC_DXT1_EXT)},
                                        {0, 72, blocks(GL_COMPRESSED_RGBA_S3TC_DXT1_EXT)},
                                        {fourCc("DXT2"), 75, blocks(GL_COMPRESSED_RGBA_S3TC_DXT3_EXT)},
                                        {fourCc("DXT3"), 74, blocks(GL_COMPRESSED_RGBA_S3TC_DXT3_EXT)},
                                        {fourCc("DXT4"), 78, blocks(GL_COMPRESSED_RGBA_S3TC_DXT5_EXT)},
                                        {fourCc("DXT5"), 77, blocks(GL_COMPRESSED_RGBA_S3TC_DXT5_EXT)},
                                        {fourCc("ATI1"), 0, blocks(GL_COMPRESSED_RED_RGTC1)},
                                        {fourCc("BC4U"), 80, blocks(GL_COMPRESSED_RED_RGTC1)},
                                        {fourCc("BC4S"), 81, blocks(GL_COMPRESSED_SIGNED_RED_RGTC1)},
                                        {fourCc("ATI2"), 0, blocks(GL_COMPRESSED_RG_RGTC2)},
                                        {fourCc("BC5U"), 83, blocks(GL_COMPRESSED_RG_RGTC2)},
                                        {fourCc("BC5S"), 84, blocks(GL_COMPRESSED_SIGNED_RG_RGTC2)},
                                        {0, 95, blocks(GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT)},
                                        {0, 96, blocks(GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT)},
                                        {0, 98, blocks(GL_COMPRESSED_RGBA_BPTC_UNORM)},
                                        {0, 99, blocks(GL_COMPRESSED_RGBA_BPTC_UNORM)},
                                        {36, 11, {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT}},
                                        {110, 13, {GL_RGBA16_SNORM, GL_RGBA, GL_SHORT}},
                                        {111, 54, {GL_R16F, GL_RED, GL_HALF_FLOAT}},
                                        {112, 34, {GL_RG16F, GL_RG, GL_HALF_FLOAT}},
                                        {113, 10, {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT}},
                                        {114, 41, {GL_R32F, GL_RED, GL_FLOAT}},
                                        {115, 16, {GL_RG32F, GL_RG, GL_FLOAT}},
                                        {116, 2, {GL_RGBA32F, GL_RGBA, GL_FLOAT}},
                                        {0, 6, {GL_RGB32F, GL_RGB, GL_FLOAT}},
                                        {0, 24, {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV}},
                                        {0, 28, {GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE}},
                                        {0, 29, {GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE}},
                                        {0, 35, {GL_RG16, GL_RG, GL_UNSIGNED_SHORT}},
                                        {0, 49, {GL_RG8, GL_RG, GL_UNSIGNED_BYTE}},
                                        {0, 56, {GL_R16, GL_RED, GL_UNSIGNED_SHORT}},
                                        {0, 61, {GL_R8, GL_RED, GL_UNSIGNED_BYTE}},
                                        {0, 65, {GL_ALPHA, GL_ALPHA, GL_UNSIGNED_BYTE}},
                                        {0, 85, {GL_RGB, GL_RGB, GL_UNSIGNED_SHORT_5_6_5}},
                                        {0, 87, {GL_RGBA, GL_BGRA, GL_UNSIGNED_BYTE}},
                                        {0, 88, {GL_RGB, GL_BGRA, GL_UNSIGNED_BYTE}},
                                        {0, 91, {GL_RGBA, GL_BGRA, GL_UNSIGNED_BYTE}}};

struct MaskedFormat
{
    std::uint32_t bits;
    std::array<std::uint32_t, 4> masks;
    Format format;
};

constexpr MaskedFormat maskedFormats[] = {
    {8, {0xFF, 0, 0, 0}, {GL_LUMINANCE, GL_LUMINANCE, GL_UNSIGNED_BYTE}},
    {8, {0, 0, 0, 0xFF}, {GL_ALPHA, GL_ALPHA, GL_UNSIGNED_BYTE}},
    {8, {0xE0, 0x1C, 0x03, 0}, {GL_RGB, GL_RGB, GL_UNSIGNED_BYTE_3_3_2}},
    {16, {0xFFFF, 0, 0, 0}, {GL_LUMINANCE16, GL_LUMINANCE, GL_UNSIGNED_SHORT}},
    {16, {0xFF, 0, 0, 0xFF00}, {GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE}},
    {16, {0xF800, 0x7E0, 0x1F, 0}, {GL_RGB, GL_RGB, GL_UNSIGNED_SHORT_5_6_5}},
    {16, {0x7C00, 0x3E0, 0x1F, 0x8000}, {GL_RGBA, GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV}},
    {16, {0x7C00, 0x3E0, 0x1F, 0}, {GL_RGB, GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV}},
    {16, {0xF00, 0xF0, 0xF, 0xF000}, {GL_RGBA, GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4_REV}},
    {16, {0xF00, 0xF0, 0xF, 0}, {GL_RGB, GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4_REV}},
    {24, {0xFF0000, 0xFF00, 0xFF, 0}, {GL_RGB, GL_BGR, GL_UNSIGNED_BYTE}},
    {24, {0xFF, 0xFF00, 0xFF0000, 0}, {GL_RGB, GL_RGB, GL_UNSIGNED_BYTE}},
    {32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, {GL_RGBA, GL_BGRA, GL_UNSIGNED_BYTE}},
    {32, {0xFF0000, 0xFF00, 0xFF, 0}, {GL_RGB, GL_BGRA, GL_UNSIGNED_BYTE}},
    {32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}, {GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE}},
    {32, {0xFF, 0xFF00, 0xFF0000, 0}, {GL_RGB, GL_RGBA, GL_UNSIGNED_BYTE}},
    {32, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}, {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV}},
    {32, {0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000}, {GL_RGB10_A2, GL_BGRA, GL_UNSIGNED_INT_2_10_10_10_REV}},
    {32, {0xFFFF, 0xFFFF0000, 0, 0}, {GL_RG16, GL_RG, GL_UNSIGNED_SHORT}},
    {32, {0xFFFF, 0, 0, 0xFFFF0000}, {GL_LUMINANCE16_ALPHA16, GL_LUMINANCE_ALPHA, GL_UNSIGNED_SHORT}}};

std::optional<Format> findNamed(std::uint32_t NamedFormat::*key, std::uint32_t value)
{
    for (const NamedFormat& entry : namedFormats)
        if (value != 0 && entry.*key == value) return entry.format;
    return std::nullopt;
}
} // namespace

std::optional<Format> formatOfCode(std::uint32_t code) { return findNamed(&NamedFormat::code, code); }
std::optional<Format> formatOfDxgi(std::uint32_t dxgiFormat) { return findNamed(&NamedFormat::dxgi, dxgiFormat); }

std::optional<Format> formatOfMasks(std::uint32_t bits, const std::array<std::uint32_t, 4>& masks)
{
    // OpenSceneGraph 3.6.5 writes three floats so, with masks that mean nothing.
    if (bits == 96) return Format{GL_RGB32F, GL_RGB, GL_FLOAT};
    for (const MaskedFormat& entry : maskedFormats)
        if (entry.bits == bits && entry.masks == masks) return entry.format;
    return std::nullopt;
}

std::optional<Description> describe(GLenum pixelFormat, GLenum type)
{
    const auto matches = [&](const Format& format) { return format.pixelFormat == pixelFormat && format.type == type; };
    for (const MaskedFormat& entry : maskedFormats)
        if (matches(entry.format)) return Description{.bits = entry.bits, .masks = entry.masks};
    if (pixelFormat == GL_COMPRESSED_RGBA_S3TC_DXT1_EXT) return Description{.code = fourCc("DXT1")};
    // The table would give DXT2 and DXT4, which say that alpha is premultiplied.
    if (pixelFormat == GL_COMPRESSED_RGBA_S3TC_DXT3_EXT) return Description{.code = fourCc("DXT3")};
    if (pixelFormat == GL_COMPRESSED_RGBA_S3TC_DXT5_EXT) return Description{.code = fourCc("DXT5")};
    for (const NamedFormat& entry : namedFormats)
        if (matches(entry.format)) return Description{.code = entry.code, .dxgiFormat = entry.dxgi};
    return std::nullopt;
}
} // namespace osgPlugins::dds
