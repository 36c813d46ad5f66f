// The flags and limits of GLExtensions. Only queries that the profile has are made, so none raises an error.

#include "osg/gl/Features.h"
#include "osg/util/Text.h"

#include <osg/ApplicationUsage>
#include <osg/os_utils>

namespace osg::gl
{

namespace
{

const ApplicationUsageProxy textureSizeUsage(ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_MAX_TEXTURE_SIZE <int>",
                                             "Scale larger textures down to this size");
const ApplicationUsageProxy textureStorageUsage(ApplicationUsage::ENVIRONMENTAL_VARIABLE,
                                                "OSG_GL_TEXTURE_STORAGE <mode>",
                                                "Whether textures may have immutable storage: on or off");

struct Capability
{
    bool GLExtensions::*flag;
    Feature feature;
};

using Flags = GLExtensions;
constexpr Capability capabilities[] = {
    {&Flags::isGlslSupported, features::Baseline},
    {&Flags::isShaderObjectsSupported, features::Baseline},
    {&Flags::isVertexShaderSupported, features::Baseline},
    {&Flags::isFragmentShaderSupported, features::Baseline},
    {&Flags::isLanguage100Supported, features::Baseline},
    {&Flags::isCubeMapSupported, features::Baseline},
    {&Flags::isBufferObjectSupported, features::Baseline},
    {&Flags::isVBOSupported, features::Baseline},
    {&Flags::isBlendFuncSeparateSupported, features::Baseline},
    {&Flags::isMultiTexSupported, features::Baseline},
    {&Flags::isMultiTexturingSupported, features::Baseline},
    {&Flags::isTextureCompressionARBSupported, features::Baseline},
    {&Flags::isTextureMirroredRepeatSupported, features::Baseline},
    {&Flags::isTextureEdgeClampSupported, features::Baseline},
    {&Flags::isGenerateMipMapSupported, features::Baseline},
    {&Flags::isBlendColorSupported, features::Baseline},
    {&Flags::isBlendEquationSupported, features::Baseline},
    {&Flags::isBlendEquationSeparateSupported, features::Baseline},
    {&Flags::isStencilWrapSupported, features::Baseline},
    {&Flags::isOpenGL20Supported, features::Baseline},
    {&Flags::isMultisampleSupported, features::Baseline},
    {&Flags::isPointSpriteSupported, features::Baseline},
    {&Flags::isNonPowerOfTwoTextureNonMipMappedSupported, features::Baseline},
    {&Flags::isShadowSupported, {2.0f, 3.0f}},
    {&Flags::isTextureMaxLevelSupported, {2.0f, 3.0f}},
    {&Flags::isTexture3DSupported, {2.0f, 3.0f}},
    {&Flags::isTexture3DFast, {2.0f, 3.0f}},
    {&Flags::isNonPowerOfTwoTextureMipMappedSupported, {2.0f, 3.0f}},
    {&Flags::isPBOSupported, {2.1f, 3.0f, "GL_ARB_pixel_buffer_object"}},
    {&Flags::isARBOcclusionQuerySupported, features::Desktop},
    {&Flags::isPointParametersSupported, features::Desktop},
    {&Flags::isPointSpriteCoordOriginSupported, features::Desktop},
    {&Flags::isLogicOpSupported, {never, never, "GL_EXT_blend_logic_op"}},
    {&Flags::isSecondaryColorSupported, features::FixedFunction},
    {&Flags::isFogCoordSupported, features::FixedFunction},
    {&Flags::isPointSpriteModeSupported, features::FixedFunction},
    {&Flags::preferGenerateMipmapSGISForPowerOfTwo, features::FixedFunction},
    {&Flags::isGeometryShader4Supported, features::GeometryShaders},
    {&Flags::areTessellationShadersSupported, features::Tessellation},
    {&Flags::isGpuShader4Supported, {3.0f, 3.0f, "GL_EXT_gpu_shader4"}},
    {&Flags::isUniformBufferObjectSupported, features::UniformBuffers},
    {&Flags::isGetProgramBinarySupported, features::ProgramBinary},
    {&Flags::isGpuShaderFp64Supported, features::DoubleUniforms},
    {&Flags::isShaderAtomicCountersSupported, features::AtomicCounters},
    {&Flags::isRectangleSupported, {3.1f, never, "GL_ARB_texture_rectangle"}},
    {&Flags::isClipControlSupported, features::ClipControl},
    {&Flags::isTBOSupported, features::TextureBuffers},
    {&Flags::isVAOSupported, features::VertexArrays},
    {&Flags::isTransformFeedbackSupported, features::TransformFeedbackObjects},
    {&Flags::isOcclusionQuerySupported, features::OcclusionQueriesNv},
    {&Flags::isTimerQuerySupported, features::TimerQueries},
    {&Flags::isARBTimerQuerySupported, features::TimerQueries},
    {&Flags::isOpenGL32upported, features::DesktopVersion32},
    {&Flags::isTextureMultisampleSupported, features::TextureMultisample},
    {&Flags::isTextureMultisampledSupported, features::TextureMultisample},
    {&Flags::isSampleMaskiSupported, features::SampleMask},
    {&Flags::isVertexProgramSupported, {never, never, "GL_ARB_vertex_program", true}},
    {&Flags::isFragmentProgramSupported, {never, never, "GL_ARB_fragment_program", true}},
    {&Flags::isTextureFilterAnisotropicSupported, {4.6f, never, "GL_EXT_texture_filter_anisotropic"}},
    {&Flags::isTextureSwizzleSupported, {3.3f, 3.0f, "GL_ARB_texture_swizzle"}},
    {&Flags::isTextureCompressionS3TCSupported, {never, never, "GL_EXT_texture_compression_s3tc"}},
    {&Flags::isTextureCompressionPVRTC2BPPSupported, {never, never, "GL_IMG_texture_compression_pvrtc"}},
    {&Flags::isTextureCompressionPVRTC4BPPSupported, {never, never, "GL_IMG_texture_compression_pvrtc"}},
    {&Flags::isTextureCompressionPVRTCSupported, {never, never, "GL_IMG_texture_compression_pvrtc"}},
    {&Flags::isTextureCompressionETCSupported, {never, never, "GL_OES_compressed_ETC1_RGB8_texture"}},
    {&Flags::isTextureCompressionETC2Supported, {4.3f, 3.0f, "GL_ARB_ES3_compatibility"}},
    {&Flags::isTextureCompressionRGTCSupported, {3.0f, never, "GL_EXT_texture_compression_rgtc"}},
    {&Flags::isTextureBorderClampSupported, {1.3f, 3.2f, "GL_OES_texture_border_clamp GL_EXT_texture_border_clamp"}},
    {&Flags::isShadowAmbientSupported, {never, never, "GL_ARB_shadow_ambient"}},
    {&Flags::isClientStorageSupported, {never, never, "GL_APPLE_client_storage"}},
    {&Flags::isTextureIntegerEXTSupported, {3.0f, 3.0f, "GL_EXT_texture_integer"}},
    {&Flags::isTextureStorageEnabled, features::TextureStorage},
    {&Flags::isTexture2DArraySupported, {3.0f, 3.0f, "GL_EXT_texture_array"}},
    {&Flags::isSGIXMinMaxSupported, {never, never, "GL_SGIX_blend_alpha_minmax"}},
    {&Flags::isStencilTwoSidedSupported, features::TwoSidedStencil},
    {&Flags::isSeparateStencilSupported, features::SeparateStencilAti},
    {&Flags::isClampColorSupported, features::DesktopVersion30},
    {&Flags::isMultisampleFilterHintSupported, {never, never, "GL_NV_multisample_filter_hint"}},
    {&Flags::isFrameBufferObjectSupported, features::Framebuffers},
    {&Flags::isPackedDepthStencilSupported, {3.0f, 3.0f, "GL_EXT_packed_depth_stencil GL_OES_packed_depth_stencil"}},
    {&Flags::isMultisampledRenderToTextureSupported, features::RenderToTextureMultisample},
    {&Flags::isInvalidateFramebufferSupported, features::InvalidateFramebuffer},
    {&Flags::isVertexAttribBindingSupported, features::VertexAttribBinding},
    {&Flags::isViewportArraySupported, features::ViewportArray},
    {&Flags::isBaseInstanceSupported, features::BaseInstance},
    {&Flags::isMultiDrawIndirectSupported, features::MultiDrawIndirect},
    {&Flags::isClipDistanceSupported, {3.0f, never, "GL_EXT_clip_cull_distance"}},
};

GLint queryLimit(GLenum name, bool available = true)
{
    GLint limit = 0;
    if (available) glGetIntegerv(name, &limit);
    return limit;
}

void detectLimits(GLExtensions& context)
{
    context.maxTextureSize = queryLimit(GL_MAX_TEXTURE_SIZE);
    if (GLint wanted = 0; getEnvVar("OSG_MAX_TEXTURE_SIZE", wanted) && wanted > 0)
        context.maxTextureSize = std::min(context.maxTextureSize, wanted);
    context.max2DSize = context.maxTextureSize;
    context.maxTexture3DSize = queryLimit(GL_MAX_3D_TEXTURE_SIZE, context.isTexture3DSupported);
    context.maxLayerCount = queryLimit(GL_MAX_ARRAY_TEXTURE_LAYERS, context.isTexture2DArraySupported);
    context.glMaxTextureUnits =
        queryLimit(context.isGlslSupported ? GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS : GL_MAX_TEXTURE_UNITS);

    // Other profiles have no such limit; generated shaders offer eight sets.
    const bool native = context.isCompatibilityProfile && context.isGlslSupported;
    context.glMaxTextureCoords = native ? queryLimit(GL_MAX_TEXTURE_COORDS) : std::min(8, context.glMaxTextureUnits);
}

} // namespace

void detectCapabilities(GLExtensions& context)
{
    for (const Capability& capability : capabilities) context.*capability.flag = supports(context, capability.feature);

    const std::string storage = text::lowerCase(getEnvVar("OSG_GL_TEXTURE_STORAGE"));
    if (storage == "off" || storage == "disable") context.isTextureStorageEnabled = false;
    detectLimits(context);
}

} // namespace osg::gl
