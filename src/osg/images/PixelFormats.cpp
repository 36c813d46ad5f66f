#include "PixelFormats.h"

#include <osg/Image>

#include <utility>

namespace osg::pixels
{
namespace
{
constexpr BlockFormat blockFormats[] = {
    {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, BlockFamily::S3tc, GL_RGB, 4, 4, 8},
    {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, BlockFamily::S3tc, GL_RGBA, 4, 4, 8},
    {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, BlockFamily::S3tc, GL_RGBA, 4, 4, 16},
    {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, BlockFamily::S3tc, GL_RGBA, 4, 4, 16},
    {GL_COMPRESSED_RED_RGTC1, BlockFamily::Rgtc, GL_RED, 4, 4, 8},
    {GL_COMPRESSED_SIGNED_RED_RGTC1, BlockFamily::Rgtc, GL_RED, 4, 4, 8},
    {GL_COMPRESSED_RG_RGTC2, BlockFamily::Rgtc, GL_RG, 4, 4, 16},
    {GL_COMPRESSED_SIGNED_RG_RGTC2, BlockFamily::Rgtc, GL_RG, 4, 4, 16},
    {GL_COMPRESSED_RGBA_BPTC_UNORM, BlockFamily::Bptc, GL_RGBA, 4, 4, 16},
    {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, BlockFamily::Bptc, GL_RGBA, 4, 4, 16},
    {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, BlockFamily::Bptc, GL_RGB, 4, 4, 16},
    {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, BlockFamily::Bptc, GL_RGB, 4, 4, 16},
    {GL_ETC1_RGB8_OES, BlockFamily::Etc, GL_RGB, 4, 4, 8},
    {GL_COMPRESSED_RGB8_ETC2, BlockFamily::Etc, GL_RGB, 4, 4, 8},
    {GL_COMPRESSED_SRGB8_ETC2, BlockFamily::Etc, GL_RGB, 4, 4, 8},
    {GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, BlockFamily::Etc, GL_RGBA, 4, 4, 8},
    {GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2, BlockFamily::Etc, GL_RGBA, 4, 4, 8},
    {GL_COMPRESSED_RGBA8_ETC2_EAC, BlockFamily::Etc, GL_RGBA, 4, 4, 16},
    {GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC, BlockFamily::Etc, GL_RGBA, 4, 4, 16},
    {GL_COMPRESSED_R11_EAC, BlockFamily::Etc, GL_RED, 4, 4, 8},
    {GL_COMPRESSED_SIGNED_R11_EAC, BlockFamily::Etc, GL_RED, 4, 4, 8},
    {GL_COMPRESSED_RG11_EAC, BlockFamily::Etc, GL_RG, 4, 4, 16},
    {GL_COMPRESSED_SIGNED_RG11_EAC, BlockFamily::Etc, GL_RG, 4, 4, 16},
    {GL_COMPRESSED_RGB_PVRTC_4BPPV1_IMG, BlockFamily::Pvrtc, GL_RGB, 4, 4, 8},
    {GL_COMPRESSED_RGBA_PVRTC_4BPPV1_IMG, BlockFamily::Pvrtc, GL_RGBA, 4, 4, 8},
    {GL_COMPRESSED_RGB_PVRTC_2BPPV1_IMG, BlockFamily::Pvrtc, GL_RGB, 8, 4, 8},
    {GL_COMPRESSED_RGBA_PVRTC_2BPPV1_IMG, BlockFamily::Pvrtc, GL_RGBA, 8, 4, 8}};

// In the order of the ASTC enumerants, which are consecutive.
constexpr std::pair<int, int> astcFootprints[] = {{4, 4}, {5, 4},  {5, 5},  {6, 5},  {6, 6},   {8, 5},   {8, 6},
                                                  {8, 8}, {10, 5}, {10, 6}, {10, 8}, {10, 10}, {12, 10}, {12, 12}};

constexpr PackedType packedTypes[] = {
    {GL_UNSIGNED_BYTE_3_3_2, 1, {3, 3, 2, 0}, false},        {GL_UNSIGNED_BYTE_2_3_3_REV, 1, {3, 3, 2, 0}, true},
    {GL_UNSIGNED_SHORT_5_6_5, 2, {5, 6, 5, 0}, false},       {GL_UNSIGNED_SHORT_5_6_5_REV, 2, {5, 6, 5, 0}, true},
    {GL_UNSIGNED_SHORT_4_4_4_4, 2, {4, 4, 4, 4}, false},     {GL_UNSIGNED_SHORT_4_4_4_4_REV, 2, {4, 4, 4, 4}, true},
    {GL_UNSIGNED_SHORT_5_5_5_1, 2, {5, 5, 5, 1}, false},     {GL_UNSIGNED_SHORT_1_5_5_5_REV, 2, {5, 5, 5, 1}, true},
    {GL_UNSIGNED_INT_8_8_8_8, 4, {8, 8, 8, 8}, false},       {GL_UNSIGNED_INT_8_8_8_8_REV, 4, {8, 8, 8, 8}, true},
    {GL_UNSIGNED_INT_10_10_10_2, 4, {10, 10, 10, 2}, false}, {GL_UNSIGNED_INT_2_10_10_10_REV, 4, {10, 10, 10, 2}, true},
    {GL_UNSIGNED_INT_24_8, 4, {24, 8, 0, 0}, false}};

constexpr std::array<GLenum, 8> colorBases = {
    GL_RED, GL_RG, GL_RGB, GL_RGBA, GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY};

/// The sized formats of one component type, in the order of colorBases.
struct FormatFamily
{
    GLenum type;
    bool integer;
    bool onEs;
    std::array<GLenum, 8> formats;
};

#define OSG_FORMAT_FAMILY(size, legacySize)                                                                            \
    {                                                                                                                  \
        GL_R##size, GL_RG##size, GL_RGB##size, GL_RGBA##size, GL_ALPHA##legacySize, GL_LUMINANCE##legacySize,          \
            GL_LUMINANCE_ALPHA##legacySize, GL_INTENSITY##legacySize                                                   \
    }

constexpr FormatFamily formatFamilies[] = {
    {GL_UNSIGNED_BYTE,
     false,
     true,
     {GL_R8, GL_RG8, GL_RGB8, GL_RGBA8, GL_ALPHA8, GL_LUMINANCE8, GL_LUMINANCE8_ALPHA8, GL_INTENSITY8}},
    {GL_UNSIGNED_SHORT,
     false,
     false,
     {GL_R16, GL_RG16, GL_RGB16, GL_RGBA16, GL_ALPHA16, GL_LUMINANCE16, GL_LUMINANCE16_ALPHA16, GL_INTENSITY16}},
    {GL_BYTE,
     false,
     true,
     {GL_R8_SNORM, GL_RG8_SNORM, GL_RGB8_SNORM, GL_RGBA8_SNORM, GL_ALPHA8_SNORM, GL_LUMINANCE8_SNORM,
      GL_LUMINANCE8_ALPHA8_SNORM, GL_INTENSITY8_SNORM}},
    {GL_SHORT,
     false,
     false,
     {GL_R16_SNORM, GL_RG16_SNORM, GL_RGB16_SNORM, GL_RGBA16_SNORM, GL_ALPHA16_SNORM, GL_LUMINANCE16_SNORM,
      GL_LUMINANCE16_ALPHA16_SNORM, GL_INTENSITY16_SNORM}},
    {GL_HALF_FLOAT, false, true, OSG_FORMAT_FAMILY(16F, 16F_ARB)},
    {GL_FLOAT, false, true, OSG_FORMAT_FAMILY(32F, 32F_ARB)},
    {GL_UNSIGNED_BYTE, true, true, OSG_FORMAT_FAMILY(8UI, 8UI_EXT)},
    {GL_UNSIGNED_SHORT, true, true, OSG_FORMAT_FAMILY(16UI, 16UI_EXT)},
    {GL_UNSIGNED_INT, true, true, OSG_FORMAT_FAMILY(32UI, 32UI_EXT)},
    {GL_BYTE, true, true, OSG_FORMAT_FAMILY(8I, 8I_EXT)},
    {GL_SHORT, true, true, OSG_FORMAT_FAMILY(16I, 16I_EXT)},
    {GL_INT, true, true, OSG_FORMAT_FAMILY(32I, 32I_EXT)}};

#undef OSG_FORMAT_FAMILY

constexpr std::pair<GLenum, GLenum> integerFormats[] = {{GL_RED, GL_RED_INTEGER},
                                                        {GL_GREEN, GL_GREEN_INTEGER},
                                                        {GL_BLUE, GL_BLUE_INTEGER},
                                                        {GL_ALPHA, GL_ALPHA_INTEGER},
                                                        {GL_RG, GL_RG_INTEGER},
                                                        {GL_RGB, GL_RGB_INTEGER},
                                                        {GL_RGBA, GL_RGBA_INTEGER},
                                                        {GL_BGR, GL_BGR_INTEGER},
                                                        {GL_BGRA, GL_BGRA_INTEGER},
                                                        {GL_LUMINANCE, GL_LUMINANCE_INTEGER_EXT},
                                                        {GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA_INTEGER_EXT}};

/// The base of a format for which eight bits a component will do, or 0.
GLenum baseOfByteFormat(GLenum format)
{
    // clang-format off
    switch (format)
    {
    case GL_RED: case GL_COMPRESSED_RED: return GL_RED;
    case GL_RG: case GL_COMPRESSED_RG: return GL_RG;
    case 3: case GL_RGB: case GL_BGR: case GL_R3_G3_B2: case GL_RGB4: case GL_RGB5: case GL_SRGB:
    case GL_COMPRESSED_RGB: return GL_RGB;
    case 4: case GL_RGBA: case GL_BGRA: case GL_RGBA2: case GL_SRGB_ALPHA: case GL_COMPRESSED_RGBA: return GL_RGBA;
    case GL_ALPHA: case GL_ALPHA4: case GL_COMPRESSED_ALPHA: return GL_ALPHA;
    case 1: case GL_LUMINANCE: case GL_LUMINANCE4: case GL_SLUMINANCE: case GL_SLUMINANCE8:
    case GL_COMPRESSED_LUMINANCE: return GL_LUMINANCE;
    case 2: case GL_LUMINANCE_ALPHA: case GL_LUMINANCE4_ALPHA4: case GL_LUMINANCE6_ALPHA2: case GL_SLUMINANCE_ALPHA:
    case GL_SLUMINANCE8_ALPHA8: case GL_COMPRESSED_LUMINANCE_ALPHA: return GL_LUMINANCE_ALPHA;
    case GL_INTENSITY: case GL_INTENSITY4: case GL_COMPRESSED_INTENSITY: return GL_INTENSITY;
    default: return 0;
    }
    // clang-format on
}

constexpr std::pair<GLenum, InternalFormat> irregularFormats[] = {
    {GL_SRGB8, {GL_RGB, GL_UNSIGNED_BYTE, false, true}},
    {GL_SRGB8_ALPHA8, {GL_RGBA, GL_UNSIGNED_BYTE, false, true}},
    {GL_RGB565, {GL_RGB, GL_UNSIGNED_BYTE, false, true}},
    {GL_RGBA4, {GL_RGBA, GL_UNSIGNED_BYTE, false, true}},
    {GL_RGB5_A1, {GL_RGBA, GL_UNSIGNED_BYTE, false, true}},
    {GL_RGB10_A2, {GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, false, true}},
    {GL_RGB10_A2UI, {GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, true, true}},
    {GL_R11F_G11F_B10F, {GL_RGB, GL_FLOAT, false, true}},
    {GL_RGB9_E5, {GL_RGB, GL_FLOAT, false, true}},
    {GL_RGB10, {GL_RGB, GL_UNSIGNED_SHORT}},
    {GL_RGB12, {GL_RGB, GL_UNSIGNED_SHORT}},
    {GL_RGBA12, {GL_RGBA, GL_UNSIGNED_SHORT}},
    {GL_ALPHA12, {GL_ALPHA, GL_UNSIGNED_SHORT}},
    {GL_LUMINANCE12, {GL_LUMINANCE, GL_UNSIGNED_SHORT}},
    {GL_LUMINANCE12_ALPHA4, {GL_LUMINANCE_ALPHA, GL_UNSIGNED_SHORT}},
    {GL_LUMINANCE12_ALPHA12, {GL_LUMINANCE_ALPHA, GL_UNSIGNED_SHORT}},
    {GL_INTENSITY12, {GL_INTENSITY, GL_UNSIGNED_SHORT}},
    {GL_DEPTH_COMPONENT16, {GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, false, true}},
    {GL_DEPTH_COMPONENT24, {GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, false, true}},
    {GL_DEPTH_COMPONENT32F, {GL_DEPTH_COMPONENT, GL_FLOAT, false, true}},
    {GL_DEPTH_COMPONENT32, {GL_DEPTH_COMPONENT, GL_UNSIGNED_INT}},
    {GL_DEPTH_COMPONENT, {GL_DEPTH_COMPONENT, GL_UNSIGNED_INT}},
    {GL_DEPTH24_STENCIL8, {GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, false, true}},
    {GL_DEPTH32F_STENCIL8, {GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, false, true}},
    {GL_DEPTH_STENCIL, {GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8}},
    {GL_STENCIL_INDEX8, {GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, false, true}},
    {GL_STENCIL_INDEX, {GL_STENCIL_INDEX, GL_UNSIGNED_BYTE}}};
} // namespace

std::optional<BlockFormat> findBlockFormat(GLenum format)
{
    // The common formats have low numbers, and pixel addressing asks this for every pixel.
    if (format < GL_COMPRESSED_RGB_S3TC_DXT1_EXT) return std::nullopt;
    for (const BlockFormat& entry : blockFormats)
        if (entry.format == format) return entry;
    for (const GLenum first : {GL_COMPRESSED_RGBA_ASTC_4x4_KHR, GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR})
    {
        if (format < first || format >= first + std::size(astcFootprints)) continue;
        const auto [width, height] = astcFootprints[format - first];
        return BlockFormat{format, BlockFamily::Astc, GL_RGBA, width, height, 16};
    }
    return std::nullopt;
}

const PackedType* findPackedType(GLenum type)
{
    if (type < GL_UNSIGNED_BYTE_3_3_2) return nullptr;
    for (const PackedType& entry : packedTypes)
        if (entry.type == type) return &entry;
    return nullptr;
}

std::optional<InternalFormat> describeInternalFormat(GLenum format)
{
    if (const GLenum base = baseOfByteFormat(format)) return InternalFormat{base, GL_UNSIGNED_BYTE};
    for (const FormatFamily& family : formatFamilies)
        for (std::size_t i = 0; i < colorBases.size(); ++i)
            if (family.formats[i] == format)
                return InternalFormat{colorBases[i], family.type, family.integer,
                                      family.onEs && !isLegacyFormat(colorBases[i])};
    for (const auto& [name, description] : irregularFormats)
        if (name == format) return description;
    if (const auto block = findBlockFormat(format)) return InternalFormat{block->base, GL_UNSIGNED_BYTE};
    return std::nullopt;
}

GLenum sizedFormat(GLenum base, GLenum type, bool integer)
{
    for (const FormatFamily& family : formatFamilies)
        for (std::size_t i = 0; i < colorBases.size(); ++i)
            if (family.type == type && family.integer == integer && colorBases[i] == base) return family.formats[i];
    for (const auto& [name, description] : irregularFormats)
        if (description.base == base && description.type == type && description.integer == integer) return name;
    return 0;
}

GLenum withoutInteger(GLenum pixelFormat)
{
    if (pixelFormat < GL_RG_INTEGER) return pixelFormat;
    for (const auto& [plain, integer] : integerFormats)
        if (integer == pixelFormat) return plain;
    return pixelFormat;
}

GLenum withInteger(GLenum pixelFormat)
{
    for (const auto& [plain, integer] : integerFormats)
        if (plain == pixelFormat) return integer;
    return pixelFormat;
}

bool isLegacyFormat(GLenum format)
{
    return format == GL_ALPHA || format == GL_LUMINANCE || format == GL_LUMINANCE_ALPHA || format == GL_INTENSITY;
}

bool isDepthFormat(GLenum base) { return base == GL_DEPTH_COMPONENT || base == GL_DEPTH_STENCIL; }

bool isGenericCompressedFormat(GLenum format)
{
    return (format >= GL_COMPRESSED_ALPHA && format <= GL_COMPRESSED_RGBA) || format == GL_COMPRESSED_RED ||
           format == GL_COMPRESSED_RG;
}

unsigned componentCount(GLenum format)
{
    // clang-format off
    switch (withoutInteger(format))
    {
    case GL_RGBA: case GL_BGRA: return 4;
    case GL_RGB: case GL_BGR: return 3;
    case GL_RG: case GL_LUMINANCE_ALPHA: case GL_DEPTH_STENCIL: case GL_HILO_NV: case GL_DSDT_NV: return 2;
    case GL_RED: case GL_GREEN: case GL_BLUE: case GL_ALPHA: case GL_LUMINANCE: case GL_INTENSITY:
    case GL_DEPTH_COMPONENT: case GL_STENCIL_INDEX: case GL_COLOR_INDEX: return 1;
    default: break;
    }
    // clang-format on
    const auto description = describeInternalFormat(format);
    return description ? componentCount(description->base) : 0;
}

unsigned componentBytes(GLenum type)
{
    // clang-format off
    switch (type)
    {
    case GL_BYTE: case GL_UNSIGNED_BYTE: return 1;
    case GL_SHORT: case GL_UNSIGNED_SHORT: case GL_HALF_FLOAT: return 2;
    case GL_INT: case GL_UNSIGNED_INT: case GL_FLOAT: return 4;
    case GL_DOUBLE: return 8;
    default: return 0;
    }
    // clang-format on
}
} // namespace osg::pixels
