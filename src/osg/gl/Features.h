#pragma once

// Which versions and extensions bring each group of functions in osg/GLFunctionTable.

#include <osg/GLExtensions>

#include <optional>
#include <string>

namespace osg::gl
{

/// The version of something that no version has.
inline constexpr float never = 1000.0f;

struct Feature
{
    float desktopVersion;
    float esVersion;

    /// Extensions that also bring it. ":SUFFIX" follows one whose function names have a suffix.
    const char* extensions = "";
    bool needsCompatibility = false;
};

/// The suffix of the feature's function names in this context, or nothing if the context lacks it.
std::optional<std::string> suffixFor(const GLExtensions& context, const Feature& feature);

inline bool supports(const GLExtensions& context, const Feature& feature)
{
    return suffixFor(context, feature).has_value();
}

/// These need the context to be current, and its version, profile and extensions to be known.
void loadFunctions(GLExtensions& context);
void detectCapabilities(GLExtensions& context);

namespace features
{

// Each line stays whole, as a row of a table.
// clang-format off
inline constexpr Feature
    AssemblyPrograms{never, never, "GL_ARB_vertex_program:ARB GL_ARB_fragment_program:ARB", true},
    AtomicCounters{4.2f, never, "GL_ARB_shader_atomic_counters"},
    BaseInstance{4.2f, never, "GL_ARB_base_instance GL_EXT_base_instance:EXT"},
    Baseline{2.0f, 2.0f},
    BaseVertex{3.2f, 3.2f, "GL_ARB_draw_elements_base_vertex GL_OES_draw_elements_base_vertex:OES "
                           "GL_EXT_draw_elements_base_vertex:EXT"},
    BindlessTextures{never, never, "GL_ARB_bindless_texture:ARB GL_NV_bindless_texture:NV"},
    BlendFuncExtended{3.3f, never, "GL_ARB_blend_func_extended GL_EXT_blend_func_extended:EXT"},
    BufferStorage{4.4f, never, "GL_ARB_buffer_storage GL_EXT_buffer_storage:EXT"},
    ClipControl{4.5f, never, "GL_ARB_clip_control GL_EXT_clip_control:EXT"},
    Compute{4.3f, 3.1f, "GL_ARB_compute_shader"},
    CopyBuffer{3.1f, 3.0f, "GL_ARB_copy_buffer"},
    CoverageMultisample{never, never, "GL_NV_framebuffer_multisample_coverage"},
    DebugLabels{4.3f, 3.2f},
    Desktop{2.0f, never},
    DesktopVersion30{3.0f, never},
    DesktopVersion31{3.1f, never},
    DesktopVersion32{3.2f, never},
    DirectStateAccess{4.5f, never, "GL_ARB_direct_state_access"},
    DoubleAttributes{4.1f, never, "GL_ARB_vertex_attrib_64bit"},
    DoubleUniforms{4.0f, never, "GL_ARB_gpu_shader_fp64"},
    DrawIndirect{4.0f, 3.1f, "GL_ARB_draw_indirect"},
    FixedFunction{1.4f, never, "", true},
    FloatDepth{4.1f, 2.0f, "GL_ARB_ES2_compatibility"},
    FramebufferParameters{4.3f, 3.1f, "GL_ARB_framebuffer_no_attachments"},
    Framebuffers{3.0f, 2.0f, "GL_ARB_framebuffer_object"},
    GeometryShaderExt{never, never, "GL_ARB_geometry_shader4:ARB"},
    GeometryShaders{3.2f, 3.2f, "GL_OES_geometry_shader:OES GL_EXT_geometry_shader:EXT"},
    ImageLoadStore{4.2f, 3.1f, "GL_ARB_shader_image_load_store"},
    IndexedBlending{4.0f, 3.2f, "GL_ARB_draw_buffers_blend:ARB GL_OES_draw_buffers_indexed:OES"},
    IndexedExt{never, never, "GL_EXT_draw_buffers2"},
    IndexedState{3.0f, 3.2f, "GL_OES_draw_buffers_indexed:OES"},
    InstancedArrays{3.3f, 3.0f, "GL_ARB_instanced_arrays:ARB"},
    Instancing{3.1f, 3.0f, "GL_ARB_draw_instanced:ARB"},
    Int64Uniforms{never, never, "GL_ARB_gpu_shader_int64:ARB"},
    IntegerTextureParameters{3.0f, 3.2f, "GL_OES_texture_border_clamp:OES"},
    InvalidateFramebuffer{4.3f, 3.0f, "GL_ARB_invalidate_subdata"},
    MapBufferRange{3.0f, 3.0f, "GL_ARB_map_buffer_range"},
    MultiDrawIndirect{4.3f, never, "GL_ARB_multi_draw_indirect GL_EXT_multi_draw_indirect:EXT"},
    ObjectHandles{never, never, "GL_ARB_shader_objects"},
    OcclusionQueriesNv{never, never, "GL_NV_occlusion_query:NV"},
    ProgramBinary{4.1f, 3.0f, "GL_ARB_get_program_binary"},
    ProvokingVertex{3.2f, never, "GL_ARB_provoking_vertex GL_ANGLE_provoking_vertex:ANGLE"},
    RenderToTextureMultisample{never, never, "GL_EXT_multisampled_render_to_texture:EXT"},
    SampleMask{3.2f, 3.1f, "GL_ARB_texture_multisample"},
    Samplers{3.3f, 3.0f, "GL_ARB_sampler_objects"},
    SeparateStencilAti{never, never, "GL_ATI_separate_stencil"},
    SparseTextures{never, never, "GL_ARB_sparse_texture:ARB GL_EXT_sparse_texture:EXT"},
    Subroutines{4.0f, never, "GL_ARB_shader_subroutine"},
    Sync{3.2f, 3.0f, "GL_ARB_sync"},
    Tessellation{4.0f, 3.2f, "GL_ARB_tessellation_shader GL_OES_tessellation_shader:OES"},
    TextureBuffers{3.1f, 3.2f, "GL_ARB_texture_buffer_object:ARB GL_OES_texture_buffer:OES"},
    TextureMultisample{3.2f, never, "GL_ARB_texture_multisample"},
    TextureStorage{4.2f, 3.0f, "GL_ARB_texture_storage"},
    TextureStorageMultisample{4.3f, 3.1f, "GL_ARB_texture_storage_multisample"},
    TextureView{4.3f, never, "GL_ARB_texture_view GL_OES_texture_view:OES"},
    TimerQueries{3.3f, never, "GL_ARB_timer_query GL_EXT_disjoint_timer_query:EXT"},
    TransformFeedbackInstanced{4.2f, never, "GL_ARB_transform_feedback_instanced"},
    TransformFeedbackObjects{4.0f, 3.0f, "GL_ARB_transform_feedback2"},
    TransformFeedbackStreams{4.0f, never, "GL_ARB_transform_feedback3"},
    TwoSidedStencil{never, never, "GL_EXT_stencil_two_side:EXT", true},
    UniformBuffers{3.1f, 3.0f, "GL_ARB_uniform_buffer_object"},
    Version30{3.0f, 3.0f},
    VertexArrays{3.0f, 3.0f, "GL_ARB_vertex_array_object GL_OES_vertex_array_object:OES"},
    VertexAttribBinding{4.3f, 3.1f, "GL_ARB_vertex_attrib_binding"},
    ViewportArray{4.1f, never, "GL_ARB_viewport_array"},
    ViewportArrayEs{never, never, "GL_OES_viewport_array:OES"};
// clang-format on

} // namespace features

} // namespace osg::gl
