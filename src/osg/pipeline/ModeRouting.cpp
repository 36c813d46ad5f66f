#include "ModeRouting.h"

#include "ModeTables.h"
#include "osg/util/WarnOnce.h"

#include <algorithm>

namespace osg::pipeline
{
namespace
{
constexpr GLenum everywhereModes[] = {GL_BLEND,           GL_CULL_FACE,           GL_DEPTH_TEST,
                                      GL_DITHER,          GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE,
                                      GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST,        GL_STENCIL_TEST};

constexpr GLenum desktopModes[] = {GL_LINE_SMOOTH, GL_POLYGON_OFFSET_LINE, GL_POLYGON_OFFSET_POINT,
                                   GL_MULTISAMPLE, GL_COLOR_LOGIC_OP,      GL_FRAMEBUFFER_SRGB};

/// ES has these only with the extension, and nothing can stand in for them.
struct OptionalMode
{
    GLenum mode;
    const char* name;
    const char* extension;
};

constexpr OptionalMode optionalModes[] = {
    {GL_POLYGON_SMOOTH, "GL_POLYGON_SMOOTH", nullptr},
    {GL_SAMPLE_ALPHA_TO_ONE, "GL_SAMPLE_ALPHA_TO_ONE", "GL_EXT_multisample_compatibility"},
    {GL_DEPTH_CLAMP, "GL_DEPTH_CLAMP", "GL_EXT_depth_clamp"},
    {GL_CLIP_DISTANCE6, "GL_CLIP_DISTANCE6", "GL_EXT_clip_cull_distance"},
    {GL_CLIP_DISTANCE7, "GL_CLIP_DISTANCE7", "GL_EXT_clip_cull_distance"}};

const OptionalMode* findOptionalMode(GLenum mode)
{
    const OptionalMode* found = std::ranges::find(optionalModes, mode, &OptionalMode::mode);
    return found == std::end(optionalModes) ? nullptr : found;
}

constexpr GLenum compatibilityModes[] = {GL_AUTO_NORMAL, GL_INDEX_LOGIC_OP, GL_STENCIL_TEST_TWO_SIDE_EXT};
} // namespace

Route routeOf(GLenum mode, bool isTextureMode, const GLExtensions& gl)
{
    // Texture targets that only shaders can sample have modes in StateSets, but none in OpenGL.
    if (isTextureMode) return Route::FixedFunction;
    if (capabilityOf(mode) || mode == GL_COLOR_MATERIAL) return Route::FixedFunction;
    if (bitOf(textureTargetModes, mode) || bitOf(texGenModes, mode)) return Route::FixedFunction;
    if (mode == GL_PROGRAM_POINT_SIZE) return Route::ProgramPointSize;
    if (mode == GL_PRIMITIVE_RESTART && gl.isEsProfile) return Route::FixedIndexRestart;
    if (bitOf(everywhereModes, mode)) return Route::OpenGl;
    if (bitOf(desktopModes, mode)) return gl.isEsProfile ? Route::Nowhere : Route::OpenGl;
    if (const OptionalMode* optional = findOptionalMode(mode))
        return !gl.isEsProfile || (optional->extension && gl.hasExtension(optional->extension)) ? Route::OpenGl
                                                                                                : Route::Missing;
    if (bitOf(compatibilityModes, mode)) return gl.isCompatibilityProfile ? Route::OpenGl : Route::Nowhere;
    if (mode == GL_SAMPLE_MASK) return gl.isSampleMaskiSupported ? Route::OpenGl : Route::Nowhere;
    if (mode == GL_VERTEX_PROGRAM_ARB || mode == GL_FRAGMENT_PROGRAM_ARB)
        return gl.isCompatibilityProfile ? Route::ArbProgram : Route::Nowhere;
    return Route::OpenGlUnlessComponent;
}

void reportMissingMode(GLenum mode)
{
    warnOnce(std::string(findOptionalMode(mode)->name) + " is ignored: this OpenGL ES context lacks it.");
}
} // namespace osg::pipeline
