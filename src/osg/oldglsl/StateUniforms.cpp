#include "StateUniforms.h"

#include "osg/pipeline/Codes.h"
#include "osg/pipeline/UniformLayouts.h"

#include <osg/State>

namespace osg::oldglsl
{
struct StateUniforms::Sources
{
    const State& state;
    const pipeline::FixedFunctionState& fixed;
    const GLExtensions& gl;
    Vec4f currentColor;
};

namespace
{
using namespace pipeline;
using Sources = StateUniforms::Sources;
using Side = MaterialFace MaterialState::*;

const char* glslTypeOf(float) { return "float"; }
const char* glslTypeOf(const Vec3f&) { return "vec3"; }
const char* glslTypeOf(const Vec4f&) { return "vec4"; }
const char* glslTypeOf(const Matrixf&) { return "mat4"; }
void sendValue(const GLExtensions& gl, GLint at, float value) { gl.glUniform1f(at, value); }
void sendValue(const GLExtensions& gl, GLint at, const Vec3f& value) { gl.glUniform3fv(at, 1, value.ptr()); }
void sendValue(const GLExtensions& gl, GLint at, const Vec4f& value) { gl.glUniform4fv(at, 1, value.ptr()); }
void sendValue(const GLExtensions& gl, GLint at, const Matrixf& m) { gl.glUniformMatrix4fv(at, 1, GL_FALSE, m.ptr()); }

struct Member
{
    /// `get` takes the sources and the subscript.
    template<class Get>
    Member(const char* memberName, Get get)
        : name(memberName), type(glslTypeOf(std::invoke_result_t<Get, const Sources&, unsigned>())),
          upload([get](const Sources& s, GLint at, unsigned i) { sendValue(s.gl, at, get(s, i)); })
    {}

    std::string name; ///< empty if the uniform is no struct
    std::string type;
    StateUniforms::Upload upload;
};

/// The names lack their "gl_".
struct BuiltInUniform
{
    std::string name;
    std::string structName;
    unsigned count; ///< 0 if it is no array
    /// What it is made from. The subscript is added to the parts that are numbered.
    std::array<unsigned, 2> parts;
    std::vector<Member> members;
};
using UniformTable = std::vector<BuiltInUniform>;

#define OSG_VALUE(name, ...)                                                                                           \
    Member(name, []([[maybe_unused]] const Sources& s, [[maybe_unused]] unsigned i) { return __VA_ARGS__; })

using MatrixSource = Matrixd (*)(const Sources&, unsigned);

void addMatrixForms(UniformTable& table, const std::string& name, unsigned count, std::array<unsigned, 2> parts,
                    MatrixSource source)
{
    // The composed modes have the other plain matrices, as osg_ModelViewMatrix and so on.
    for (unsigned form = count ? 0 : 1; form < 4; ++form)
    {
        const bool inverts = form & 1, transposes = form & 2;
        const auto get = [=](const Sources& s, unsigned i) {
            const Matrixf matrix = inverts ? Matrixd::inverse(source(s, i)) : source(s, i);
            Matrixf result = matrix;
            if (transposes) result.transpose(matrix);
            return result;
        };
        table.push_back(
            {name + (inverts ? "Inverse" : "") + (transposes ? "Transpose" : ""), "", count, parts, {{"", get}}});
    }
}

float normalScaleOf(const Matrix& modelView)
{
    const Matrix3 normals = normalMatrixOf(modelView);
    return 1 / Vec3f(normals(2, 0), normals(2, 1), normals(2, 2)).length();
}

void addMatrices(UniformTable& table)
{
    addMatrixForms(table, "ModelViewMatrix", 0, {PartModelView, PartModelView},
                   [](const Sources& s, unsigned) { return Matrixd(s.state.getModelViewMatrix()); });
    addMatrixForms(table, "ProjectionMatrix", 0, {PartProjection, PartProjection},
                   [](const Sources& s, unsigned) { return Matrixd(s.state.getProjectionMatrix()); });
    addMatrixForms(table, "ModelViewProjectionMatrix", 0, {PartModelView, PartProjection},
                   [](const Sources& s, unsigned) {
                       return Matrixd(s.state.getModelViewMatrix() * s.state.getProjectionMatrix());
                   });
    addMatrixForms(table, "TextureMatrix", maxTextureUnits, {PartTexMat0, PartTexture0},
                   [](const Sources& s, unsigned i) { return Matrixd(textureMatrixOf(s.fixed.unit(i))); });
    table.push_back({"NormalScale",
                     "",
                     0,
                     {PartModelView, PartModelView},
                     {OSG_VALUE("", normalScaleOf(s.state.getModelViewMatrix()))}});
}

MaterialFace materialOf(const Sources& sources, Side side)
{
    MaterialFace face = sources.fixed.material().*side;
    const Code tracked = trackingCode(sources.fixed.material());
    Vec4f* terms[] = {&face.ambient, &face.diffuse, &face.specular, &face.emission};
    for (unsigned i = 0; i < std::size(terms); ++i)
        if (tracked >> i & 1) *terms[i] = sources.currentColor;
    return face;
}

/// Its alpha is the material's.
Vec4f lightProduct(const Vec4f& light, const Vec4f& material)
{
    return Vec4f(light.r() * material.r(), light.g() * material.g(), light.b() * material.b(), material.a());
}

Vec4f sceneColorOf(const Sources& sources, Side side)
{
    const MaterialFace face = materialOf(sources, side);
    Vec4f color = face.emission + lightProduct(sources.fixed.lightModel().ambient, face.ambient);
    color.a() = face.diffuse.a();
    return color;
}

template<Side side> void addMaterialSide(UniformTable& table, const std::string& face)
{
    table.push_back(
        {face + "Material",
         "MaterialParameters",
         0,
         {PartMaterial, PartMaterial},
         {OSG_VALUE("emission", materialOf(s, side).emission), OSG_VALUE("ambient", materialOf(s, side).ambient),
          OSG_VALUE("diffuse", materialOf(s, side).diffuse), OSG_VALUE("specular", materialOf(s, side).specular),
          OSG_VALUE("shininess", materialOf(s, side).shininess)}});
    table.push_back({face + "LightModelProduct",
                     "LightModelProducts",
                     0,
                     {PartMaterial, PartLightModel},
                     {OSG_VALUE("sceneColor", sceneColorOf(s, side))}});
    table.push_back({face + "LightProduct",
                     "LightProducts",
                     maxLights,
                     {PartMaterial, PartLight0},
                     {OSG_VALUE("ambient", lightProduct(s.fixed.light(i).ambient, materialOf(s, side).ambient)),
                      OSG_VALUE("diffuse", lightProduct(s.fixed.light(i).diffuse, materialOf(s, side).diffuse)),
                      OSG_VALUE("specular", lightProduct(s.fixed.light(i).specular, materialOf(s, side).specular))}});
}

Vec4f halfVectorOf(const LightState& light)
{
    Vec3f toLight(light.position.x(), light.position.y(), light.position.z());
    toLight.normalize();
    Vec3f half = toLight + Vec3f(0, 0, 1);
    half.normalize();
    return Vec4f(half, 1);
}

void addLighting(UniformTable& table)
{
    addMaterialSide<&MaterialState::front>(table, "Front");
    addMaterialSide<&MaterialState::back>(table, "Back");
    table.push_back({"LightModel",
                     "LightModelParameters",
                     0,
                     {PartLightModel, PartLightModel},
                     {OSG_VALUE("ambient", s.fixed.lightModel().ambient)}});
    table.push_back(
        {"LightSource",
         "LightSourceParameters",
         maxLights,
         {PartLight0, PartLight0},
         {OSG_VALUE("ambient", s.fixed.light(i).ambient), OSG_VALUE("diffuse", s.fixed.light(i).diffuse),
          OSG_VALUE("specular", s.fixed.light(i).specular), OSG_VALUE("position", s.fixed.light(i).position),
          OSG_VALUE("halfVector", halfVectorOf(s.fixed.light(i))),
          OSG_VALUE("spotDirection", s.fixed.light(i).spotDirection),
          OSG_VALUE("spotExponent", s.fixed.light(i).spotExponent),
          OSG_VALUE("spotCutoff", s.fixed.light(i).spotCutoff),
          OSG_VALUE("spotCosCutoff", std::cos(DegreesToRadians(s.fixed.light(i).spotCutoff))),
          OSG_VALUE("constantAttenuation", s.fixed.light(i).attenuation[0]),
          OSG_VALUE("linearAttenuation", s.fixed.light(i).attenuation[1]),
          OSG_VALUE("quadraticAttenuation", s.fixed.light(i).attenuation[2])}});
}

void addTexturing(UniformTable& table)
{
    table.push_back({"TextureEnvColor",
                     "",
                     maxTextureUnits,
                     {PartTexEnv0, PartTexEnv0},
                     {OSG_VALUE("", s.fixed.unit(i).environment.color)}});
    for (const auto& [space, planes] :
         {std::pair("EyePlane", &TexGenState::eyePlanes), {"ObjectPlane", &TexGenState::objectPlanes}})
        for (unsigned axis = 0; axis < 4; ++axis)
        {
            const auto get = [axis, planes = planes](const Sources& s, unsigned i) {
                return (s.fixed.unit(i).generation.*planes)[axis];
            };
            table.push_back(
                {std::string(space) + "STRQ"[axis], "", maxTextureUnits, {PartTexGen0, PartTexGen0}, {{"", get}}});
        }
}

float fogScaleOf(const FogState& fog) { return fog.end != fog.start ? 1 / (fog.end - fog.start) : 1; }

void addRasterisation(UniformTable& table)
{
    table.push_back(
        {"ClipPlane", "", maxClipPlanes, {PartClipPlanes, PartClipPlanes}, {OSG_VALUE("", s.fixed.clipPlane(i))}});
    table.push_back({"Fog",
                     "FogParameters",
                     0,
                     {PartFog, PartFog},
                     {OSG_VALUE("color", s.fixed.fog().color), OSG_VALUE("density", s.fixed.fog().density),
                      OSG_VALUE("start", s.fixed.fog().start), OSG_VALUE("end", s.fixed.fog().end),
                      OSG_VALUE("scale", fogScaleOf(s.fixed.fog()))}});
    table.push_back(
        {"Point",
         "PointParameters",
         0,
         {PartPoint, PartPoint},
         {OSG_VALUE("size", s.fixed.point().size), OSG_VALUE("sizeMin", s.fixed.point().minSize),
          OSG_VALUE("sizeMax", s.fixed.point().maxSize), OSG_VALUE("fadeThresholdSize", s.fixed.point().fadeThreshold),
          OSG_VALUE("distanceConstantAttenuation", s.fixed.point().attenuation[0]),
          OSG_VALUE("distanceLinearAttenuation", s.fixed.point().attenuation[1]),
          OSG_VALUE("distanceQuadraticAttenuation", s.fixed.point().attenuation[2])}});
}
#undef OSG_VALUE

const UniformTable& builtInUniforms()
{
    static const UniformTable table = [] {
        UniformTable entries;
        for (const auto add : {addMatrices, addLighting, addTexturing, addRasterisation}) add(entries);
        return entries;
    }();
    return table;
}

std::string declareStruct(const BuiltInUniform& uniform)
{
    std::string text = "struct " + builtInPrefix + uniform.structName + " {";
    for (const Member& member : uniform.members)
        text.append(" ").append(member.type).append(" ").append(member.name) += ';';
    return text + " };\n";
}
} // namespace

std::string declareStateUniforms(std::span<const Unit> units, Shader::Type stage, glsl::Renames& renames)
{
    std::string text;
    for (const BuiltInUniform& uniform : builtInUniforms())
    {
        const std::string name = "gl_" + uniform.name, structName = "gl_" + uniform.structName;
        const bool isStruct = !uniform.structName.empty(), isUsed = mentions(units, stage, name);
        if (isStruct && (isUsed || mentions(units, stage, structName)) &&
            renames.try_emplace(structName, builtInPrefix + uniform.structName).second)
            text += declareStruct(uniform);
        if (!isUsed) continue;
        renames[name] = builtInPrefix + uniform.name;
        text.append("uniform ").append(isStruct ? renames[structName] : uniform.members[0].type).append(" ") +=
            renames[name];
        if (uniform.count) text.append("[").append(std::to_string(elementsUsed(units, name, uniform.count))) += ']';
        text += ";\n";
    }
    return text;
}

StateUniforms::StateUniforms(GLuint program, const GLExtensions& gl)
{
    for (const BuiltInUniform& uniform : builtInUniforms())
        for (unsigned i = 0; i < std::max(uniform.count, 1u); ++i)
            for (const Member& member : uniform.members)
            {
                std::string name = builtInPrefix + uniform.name;
                if (uniform.count) name.append("[").append(std::to_string(i)) += ']';
                if (!member.name.empty()) name.append(".") += member.name;
                const auto part = [i](unsigned first) { return first >= PartLight0 ? first + i : first; };
                if (const GLint location = gl.glGetUniformLocation(program, name.c_str()); location >= 0)
                    _inputs.push_back({&member.upload, location, i, {part(uniform.parts[0]), part(uniform.parts[1])}});
            }
}

void StateUniforms::upload(const State& state, const PartClock& clock, const Vec4f& currentColor)
{
    if (_inputs.empty()) return;
    const Sources sources{state, state.getFixedFunctionState(), *state.get<GLExtensions>(), currentColor};
    const bool recolored = currentColor != _uploadedColor && sources.fixed.material().tracking != 0;
    const bool all = !clock.hasShown(_uploadedAt);
    for (const Input& input : _inputs)
        if (all || (recolored && input.parts[0] == PartMaterial) ||
            std::max(clock.changedAt(input.parts[0]), clock.changedAt(input.parts[1])) > _uploadedAt)
            (*input.upload)(sources, input.location, input.index);
    _uploadedAt = clock.now();
    _uploadedColor = currentColor;
}
} // namespace osg::oldglsl
