#include "ModeRouting.h"

#include "ModeTables.h"

namespace osg::pipeline
{
namespace
{
constexpr GLenum everywhereModes[] = {GL_BLEND,           GL_CULL_FACE,           GL_DEPTH_TEST,
                                      GL_DITHER,          GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE,
                                      GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST,        GL_STENCIL_TEST};

constexpr GLenum desktopModes[] = {GL_LINE_SMOOTH,          GL_POLYGON_SMOOTH, GL_POLYGON_OFFSET_LINE,
                                   GL_POLYGON_OFFSET_POINT, GL_MULTISAMPLE,    GL_SAMPLE_ALPHA_TO_ONE,
                                   GL_COLOR_LOGIC_OP,       GL_DEPTH_CLAMP,    GL_PRIMITIVE_RESTART,
                                   GL_FRAMEBUFFER_SRGB,     GL_CLIP_DISTANCE6, GL_CLIP_DISTANCE7};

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
    if (bitOf(compatibilityModes, mode)) return gl.isCompatibilityProfile ? Route::OpenGl : Route::Nowhere;
    if (mode == GL_SAMPLE_MASK) return gl.isSampleMaskiSupported ? Route::OpenGl : Route::Nowhere;
    if (mode == GL_VERTEX_PROGRAM_ARB || mode == GL_FRAGMENT_PROGRAM_ARB)
        return gl.isCompatibilityProfile ? Route::ArbProgram : Route::Nowhere;
    return Route::OpenGlUnlessComponent;
}
} // namespace osg::pipeline
