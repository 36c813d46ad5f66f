// What is known about each Uniform::Type.
#include <osg/Uniform>

#include <algorithm>
#include <array>
#include <string_view>

namespace osg
{
namespace
{
/// The defaults suit samplers and images.
struct UniformTypeInfo
{
    Uniform::Type type;
    const char* name;
    int components = 1;
    Uniform::Type apiType = Uniform::INT;
    GLenum arrayType = GL_INT;
};

template<std::size_t size> constexpr auto sortedByType(std::array<UniformTypeInfo, size> table)
{
    std::sort(table.begin(), table.end(), [](const auto& a, const auto& b) { return a.type < b.type; });
    return table;
}

constexpr UniformTypeInfo undefinedUniformType{Uniform::UNDEFINED, "UNDEFINED", 0, Uniform::UNDEFINED, 0};

constexpr auto uniformTypes = sortedByType(std::to_array<UniformTypeInfo>({
    {Uniform::FLOAT, "float", 1, Uniform::FLOAT, GL_FLOAT},
    {Uniform::FLOAT_VEC2, "vec2", 2, Uniform::FLOAT_VEC2, GL_FLOAT},
    {Uniform::FLOAT_VEC3, "vec3", 3, Uniform::FLOAT_VEC3, GL_FLOAT},
    {Uniform::FLOAT_VEC4, "vec4", 4, Uniform::FLOAT_VEC4, GL_FLOAT},
    {Uniform::DOUBLE, "double", 1, Uniform::DOUBLE, GL_DOUBLE},
    {Uniform::DOUBLE_VEC2, "dvec2", 2, Uniform::DOUBLE_VEC2, GL_DOUBLE},
    {Uniform::DOUBLE_VEC3, "dvec3", 3, Uniform::DOUBLE_VEC3, GL_DOUBLE},
    {Uniform::DOUBLE_VEC4, "dvec4", 4, Uniform::DOUBLE_VEC4, GL_DOUBLE},
    {Uniform::INT, "int", 1, Uniform::INT, GL_INT},
    {Uniform::INT_VEC2, "ivec2", 2, Uniform::INT_VEC2, GL_INT},
    {Uniform::INT_VEC3, "ivec3", 3, Uniform::INT_VEC3, GL_INT},
    {Uniform::INT_VEC4, "ivec4", 4, Uniform::INT_VEC4, GL_INT},
    {Uniform::UNSIGNED_INT, "uint", 1, Uniform::UNSIGNED_INT, GL_UNSIGNED_INT},
    {Uniform::UNSIGNED_INT_VEC2, "uivec2", 2, Uniform::UNSIGNED_INT_VEC2, GL_UNSIGNED_INT},
    {Uniform::UNSIGNED_INT_VEC3, "uivec3", 3, Uniform::UNSIGNED_INT_VEC3, GL_UNSIGNED_INT},
    {Uniform::UNSIGNED_INT_VEC4, "uivec4", 4, Uniform::UNSIGNED_INT_VEC4, GL_UNSIGNED_INT},
    {Uniform::BOOL, "bool", 1, Uniform::INT, GL_INT},
    {Uniform::BOOL_VEC2, "bvec2", 2, Uniform::INT_VEC2, GL_INT},
    {Uniform::BOOL_VEC3, "bvec3", 3, Uniform::INT_VEC3, GL_INT},
    {Uniform::BOOL_VEC4, "bvec4", 4, Uniform::INT_VEC4, GL_INT},
    {Uniform::INT64, "int64_t", 1, Uniform::INT64, GL_INT64_ARB},
    {Uniform::UNSIGNED_INT64, "uint64_t", 1, Uniform::UNSIGNED_INT64, GL_UNSIGNED_INT64_ARB},
    {Uniform::FLOAT_MAT2, "mat2", 4, Uniform::FLOAT_MAT2, GL_FLOAT},
    {Uniform::FLOAT_MAT2x3, "mat2x3", 6, Uniform::FLOAT_MAT2x3, GL_FLOAT},
    {Uniform::FLOAT_MAT2x4, "mat2x4", 8, Uniform::FLOAT_MAT2x4, GL_FLOAT},
    {Uniform::FLOAT_MAT3x2, "mat3x2", 6, Uniform::FLOAT_MAT3x2, GL_FLOAT},
    {Uniform::FLOAT_MAT3, "mat3", 9, Uniform::FLOAT_MAT3, GL_FLOAT},
    {Uniform::FLOAT_MAT3x4, "mat3x4", 12, Uniform::FLOAT_MAT3x4, GL_FLOAT},
    {Uniform::FLOAT_MAT4x2, "mat4x2", 8, Uniform::FLOAT_MAT4x2, GL_FLOAT},
    {Uniform::FLOAT_MAT4x3, "mat4x3", 12, Uniform::FLOAT_MAT4x3, GL_FLOAT},
    {Uniform::FLOAT_MAT4, "mat4", 16, Uniform::FLOAT_MAT4, GL_FLOAT},
    {Uniform::DOUBLE_MAT2, "dmat2", 4, Uniform::DOUBLE_MAT2, GL_DOUBLE},
    {Uniform::DOUBLE_MAT2x3, "dmat2x3", 6, Uniform::DOUBLE_MAT2x3, GL_DOUBLE},
    {Uniform::DOUBLE_MAT2x4, "dmat2x4", 8, Uniform::DOUBLE_MAT2x4, GL_DOUBLE},
    {Uniform::DOUBLE_MAT3x2, "dmat3x2", 6, Uniform::DOUBLE_MAT3x2, GL_DOUBLE},
    {Uniform::DOUBLE_MAT3, "dmat3", 9, Uniform::DOUBLE_MAT3, GL_DOUBLE},
    {Uniform::DOUBLE_MAT3x4, "dmat3x4", 12, Uniform::DOUBLE_MAT3x4, GL_DOUBLE},
    {Uniform::DOUBLE_MAT4x2, "dmat4x2", 8, Uniform::DOUBLE_MAT4x2, GL_DOUBLE},
    {Uniform::DOUBLE_MAT4x3, "dmat4x3", 12, Uniform::DOUBLE_MAT4x3, GL_DOUBLE},
    {Uniform::DOUBLE_MAT4, "dmat4", 16, Uniform::DOUBLE_MAT4, GL_DOUBLE},
    {Uniform::SAMPLER_1D, "sampler1D"},
    {Uniform::SAMPLER_2D, "sampler2D"},
    {Uniform::SAMPLER_3D, "sampler3D"},
    {Uniform::SAMPLER_CUBE, "samplerCube"},
    {Uniform::SAMPLER_1D_SHADOW, "sampler1DShadow"},
    {Uniform::SAMPLER_2D_SHADOW, "sampler2DShadow"},
    {Uniform::SAMPLER_1D_ARRAY, "sampler1DArray"},
    {Uniform::SAMPLER_2D_ARRAY, "sampler2DArray"},
    {Uniform::SAMPLER_CUBE_MAP_ARRAY, "samplerCubeMapArray"},
    {Uniform::SAMPLER_1D_ARRAY_SHADOW, "sampler1DArrayShadow"},
    {Uniform::SAMPLER_2D_ARRAY_SHADOW, "sampler2DArrayShadow"},
    {Uniform::SAMPLER_2D_MULTISAMPLE, "sampler2DMS"},
    {Uniform::SAMPLER_2D_MULTISAMPLE_ARRAY, "sampler2DMSArray"},
    {Uniform::SAMPLER_CUBE_SHADOW, "samplerCubeShadow"},
    {Uniform::SAMPLER_CUBE_MAP_ARRAY_SHADOW, "samplerCubeMapArrayShadow"},
    {Uniform::SAMPLER_BUFFER, "samplerBuffer"},
    {Uniform::SAMPLER_2D_RECT, "sampler2DRect"},
    {Uniform::SAMPLER_2D_RECT_SHADOW, "sampler2DRectShadow"},
    {Uniform::INT_SAMPLER_1D, "isampler1D"},
    {Uniform::INT_SAMPLER_2D, "isampler2D"},
    {Uniform::INT_SAMPLER_3D, "isampler3D"},
    {Uniform::INT_SAMPLER_CUBE, "isamplerCube"},
    {Uniform::INT_SAMPLER_1D_ARRAY, "isampler1DArray"},
    {Uniform::INT_SAMPLER_2D_ARRAY, "isampler2DArray"},
    {Uniform::INT_SAMPLER_CUBE_MAP_ARRAY, "isamplerCubeMapArray"},
    {Uniform::INT_SAMPLER_2D_MULTISAMPLE, "isampler2DMS"},
    {Uniform::INT_SAMPLER_2D_MULTISAMPLE_ARRAY, "isampler2DMSArray"},
    {Uniform::INT_SAMPLER_BUFFER, "isamplerBuffer"},
    {Uniform::INT_SAMPLER_2D_RECT, "isampler2DRect"},
    {Uniform::UNSIGNED_INT_SAMPLER_1D, "usampler1D"},
    {Uniform::UNSIGNED_INT_SAMPLER_2D, "usampler2D"},
    {Uniform::UNSIGNED_INT_SAMPLER_3D, "usampler3D"},
    {Uniform::UNSIGNED_INT_SAMPLER_CUBE, "usamplerCube"},
    {Uniform::UNSIGNED_INT_SAMPLER_1D_ARRAY, "usampler1DArray"},
    {Uniform::UNSIGNED_INT_SAMPLER_2D_ARRAY, "usampler2DArray"},
    {Uniform::UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY, "usamplerCubeMapArray"},
    {Uniform::UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE, "usampler2DMS"},
    {Uniform::UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY, "usampler2DMSArray"},
    {Uniform::UNSIGNED_INT_SAMPLER_BUFFER, "usamplerBuffer"},
    {Uniform::UNSIGNED_INT_SAMPLER_2D_RECT, "usampler2DRect"},
    {Uniform::IMAGE_1D, "image1D"},
    {Uniform::IMAGE_2D, "image2D"},
    {Uniform::IMAGE_3D, "image3D"},
    {Uniform::IMAGE_2D_RECT, "image2DRect"},
    {Uniform::IMAGE_CUBE, "imageCube"},
    {Uniform::IMAGE_BUFFER, "imageBuffer"},
    {Uniform::IMAGE_1D_ARRAY, "image1DArray"},
    {Uniform::IMAGE_2D_ARRAY, "image2DArray"},
    {Uniform::IMAGE_CUBE_MAP_ARRAY, "imageCubeArray"},
    {Uniform::IMAGE_2D_MULTISAMPLE, "image2DMS"},
    {Uniform::IMAGE_2D_MULTISAMPLE_ARRAY, "image2DMSArray"},
    {Uniform::INT_IMAGE_1D, "iimage1D"},
    {Uniform::INT_IMAGE_2D, "iimage2D"},
    {Uniform::INT_IMAGE_3D, "iimage3D"},
    {Uniform::INT_IMAGE_2D_RECT, "iimage2DRect"},
    {Uniform::INT_IMAGE_CUBE, "iimageCube"},
    {Uniform::INT_IMAGE_BUFFER, "iimageBuffer"},
    {Uniform::INT_IMAGE_1D_ARRAY, "iimage1DArray"},
    {Uniform::INT_IMAGE_2D_ARRAY, "iimage2DArray"},
    {Uniform::INT_IMAGE_CUBE_MAP_ARRAY, "iimageCubeArray"},
    {Uniform::INT_IMAGE_2D_MULTISAMPLE, "iimage2DMS"},
    {Uniform::INT_IMAGE_2D_MULTISAMPLE_ARRAY, "iimage2DMSArray"},
    {Uniform::UNSIGNED_INT_IMAGE_1D, "uimage1D"},
    {Uniform::UNSIGNED_INT_IMAGE_2D, "uimage2D"},
    {Uniform::UNSIGNED_INT_IMAGE_3D, "uimage3D"},
    {Uniform::UNSIGNED_INT_IMAGE_2D_RECT, "uimage2DRect"},
    {Uniform::UNSIGNED_INT_IMAGE_CUBE, "uimageCube"},
    {Uniform::UNSIGNED_INT_IMAGE_BUFFER, "uimageBuffer"},
    {Uniform::UNSIGNED_INT_IMAGE_1D_ARRAY, "uimage1DArray"},
    {Uniform::UNSIGNED_INT_IMAGE_2D_ARRAY, "uimage2DArray"},
    {Uniform::UNSIGNED_INT_IMAGE_CUBE_MAP_ARRAY, "uimageCubeArray"},
    {Uniform::UNSIGNED_INT_IMAGE_2D_MULTISAMPLE, "uimage2DMS"},
    {Uniform::UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY, "uimage2DMSArray"},
}));

/// GLSL's spelling, for the types whose name in OpenSceneGraph's API and files differs from it.
constexpr std::pair<std::string_view, Uniform::Type> glslTypeNames[] = {
    {"uvec2", Uniform::UNSIGNED_INT_VEC2},
    {"uvec3", Uniform::UNSIGNED_INT_VEC3},
    {"uvec4", Uniform::UNSIGNED_INT_VEC4},
    {"samplerCubeArray", Uniform::SAMPLER_CUBE_MAP_ARRAY},
    {"samplerCubeArrayShadow", Uniform::SAMPLER_CUBE_MAP_ARRAY_SHADOW},
    {"isamplerCubeArray", Uniform::INT_SAMPLER_CUBE_MAP_ARRAY},
    {"usamplerCubeArray", Uniform::UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY}};

const UniformTypeInfo& infoAbout(Uniform::Type type)
{
    const auto found = std::lower_bound(uniformTypes.begin(), uniformTypes.end(), type,
                                        [](const UniformTypeInfo& info, Uniform::Type key) { return info.type < key; });
    return found != uniformTypes.end() && found->type == type ? *found : undefinedUniformType;
}
} // namespace

const char* Uniform::getTypename(Type type) { return infoAbout(type).name; }

int Uniform::getTypeNumComponents(Type type) { return infoAbout(type).components; }

Uniform::Type Uniform::getGlApiType(Type type) { return infoAbout(type).apiType; }

GLenum Uniform::getInternalArrayType(Type type) { return infoAbout(type).arrayType; }

Uniform::Type Uniform::getTypeId(const std::string& glslName)
{
    for (const UniformTypeInfo& info : uniformTypes)
        if (glslName == info.name) return info.type;
    for (const auto& [name, type] : glslTypeNames)
        if (glslName == name) return type;
    return UNDEFINED;
}
} // namespace osg
