// The values behind the uniforms of the built-in modes. Each mode's .glsl file says how it reads them.
#include "UniformLayouts.h"

#include "Codes.h"

#include <osg/State>

#include <algorithm>

namespace osg::pipeline
{
namespace
{
void sendVectors(const State& state, GLint location, std::initializer_list<Vec4f> vectors)
{
    state.get<GLExtensions>()->glUniform4fv(location, vectors.size(), vectors.begin()->ptr());
}

void sendMatrix(const State& state, GLint location, const Matrixf& matrix)
{
    state.get<GLExtensions>()->glUniformMatrix4fv(location, 1, GL_FALSE, matrix.ptr());
}

Vec4f asVector(const Codes4& codes) { return Vec4f(codes[0], codes[1], codes[2], codes[3]); }

Vec3f unitOrZero(Vec3f vector)
{
    vector.normalize();
    return vector;
}

void sendModelView(const State& state, GLint at, unsigned) { sendMatrix(state, at, state.getModelViewMatrix()); }

void sendProjection(const State& state, GLint at, unsigned) { sendMatrix(state, at, state.getProjectionMatrix()); }

void sendView(const State& state, GLint at, unsigned) { sendMatrix(state, at, state.getInitialViewMatrix()); }

void sendViewInverse(const State& state, GLint at, unsigned)
{
    sendMatrix(state, at, state.getInitialInverseViewMatrix());
}

void sendModelViewProjection(const State& state, GLint at, unsigned)
{
    sendMatrix(state, at, state.getModelViewMatrix() * state.getProjectionMatrix());
}

void sendNormalMatrix(const State& state, GLint at, unsigned)
{
    state.get<GLExtensions>()->glUniformMatrix3fv(at, 1, GL_FALSE, normalMatrixOf(state.getModelViewMatrix()).ptr());
}

void sendSwitches(const State& state, GLint at, unsigned)
{
    const FixedFunctionState& fixed = state.getFixedFunctionState();
    sendVectors(state, at, {Vec4f(fixed.capabilities() & 0xFF, normalScalingCode(fixed), 0, 0)});
}

template<MaterialFace MaterialState::*side> void sendMaterial(const State& state, GLint at, unsigned)
{
    const MaterialState& material = state.getFixedFunctionState().material();
    const MaterialFace& face = material.*side;
    sendVectors(state, at,
                {face.ambient, face.diffuse, face.specular, face.emission,
                 Vec4f(material.front.shininess, material.back.shininess, trackingCode(material), 0)});
}

void sendLightModel(const State& state, GLint at, unsigned)
{
    const LightModelState& model = state.getFixedFunctionState().lightModel();
    sendVectors(state, at, {model.ambient, Vec4f(model.localViewer, model.separateSpecular, model.twoSided, 0)});
}

void sendLight(const State& state, GLint at, unsigned index)
{
    const LightState& light = state.getFixedFunctionState().light(index);
    const Vec3f position(light.position.x(), light.position.y(), light.position.z());
    const Vec3f place = light.position.w() != 0 ? position / light.position.w() : unitOrZero(position);
    sendVectors(state, at,
                {light.ambient, light.diffuse, light.specular, Vec4f(place, lightKindCode(light)),
                 Vec4f(unitOrZero(light.spotDirection), std::cos(DegreesToRadians(light.spotCutoff))),
                 Vec4f(light.attenuation, light.spotExponent)});
}

void sendLightPosition(const State& state, GLint at, unsigned index)
{
    sendVectors(state, at, {state.getFixedFunctionState().light(index).position});
}

void sendFog(const State& state, GLint at, unsigned)
{
    const FogState& fog = state.getFixedFunctionState().fog();
    const float scale = fog.end != fog.start ? 1 / (fog.end - fog.start) : 1;
    sendVectors(state, at,
                {fog.color, Vec4f(fog.density, fog.end, scale, fogModeCode(fog)), Vec4f(fogSourceCode(fog), 0, 0, 0)});
}

void sendAlphaTest(const State& state, GLint at, unsigned)
{
    const AlphaTestState& test = state.getFixedFunctionState().alphaTest();
    const float level = std::floor(test.reference * 255 + 0.5f);
    sendVectors(state, at, {Vec4f(level, alphaFunctionCode(test), 0, 0)});
}

void sendClipPlanes(const State& state, GLint at, unsigned)
{
    state.get<GLExtensions>()->glUniform4fv(at, maxClipPlanes, state.getFixedFunctionState().clipPlane(0).ptr());
}

void sendPoint(const State& state, GLint at, unsigned)
{
    const PointState& point = state.getFixedFunctionState().point();
    sendVectors(state, at,
                {Vec4f(point.size, point.minSize, std::max(point.minSize, point.maxSize), point.fadeThreshold),
                 Vec4f(point.attenuation, point.spriteOrigin == GL_LOWER_LEFT)});
}

void sendLine(const State& state, GLint at, unsigned)
{
    const LineState& line = state.getFixedFunctionState().line();
    sendVectors(state, at, {Vec4f(line.width, line.stippleFactor, line.stipplePattern, 0)});
}

void sendRasterPass(const State& state, GLint at, unsigned)
{
    const RasterPass& pass = state.getFixedFunctionState().rasterPass();
    sendVectors(state, at,
                {pass.viewport, Vec4f(pass.faces, pass.clockwise ? -1 : 1, pass.offsetFactor, pass.offsetUnits)});
}

void sendPolygonStipple(const State& state, GLint at, unsigned)
{
    const std::array<GLubyte, 128>& mask = state.getFixedFunctionState().polygon().stipple;
    std::array<GLint, 32> rows{};
    for (std::size_t i = 0; i < mask.size(); ++i) rows[i / 4] = GLint(GLuint(rows[i / 4]) << 8 | mask[i]);
    state.get<GLExtensions>()->glUniform4iv(at, 8, rows.data());
}

/// What a texel of this colour reads as in the binding's format.
Vec4f borderTexelOf(const TextureBinding& binding)
{
    const Vec4f& c = binding.sampling.borderColor;
    if (binding.shadow) return c;
    switch (binding.baseFormat)
    {
    case GL_ALPHA: return Vec4f(0, 0, 0, c.a());
    case GL_LUMINANCE: return Vec4f(c.r(), c.r(), c.r(), 1);
    case GL_LUMINANCE_ALPHA: return Vec4f(c.r(), c.r(), c.r(), c.a());
    case GL_INTENSITY: return Vec4f(c.r(), c.r(), c.r(), c.r());
    case GL_RGB: return Vec4f(c.r(), c.g(), c.b(), 1);
    default: return c;
    }
}

void sendBorder(const State& state, GLint at, unsigned index)
{
    const TextureUnitState& unit = state.getFixedFunctionState().unit(index);
    const TextureTarget target = sampledTarget(unit);
    if (target == TextureTarget::Count) return;
    const TextureBinding& binding = unit.bindings[std::size_t(target)];
    const ShaderSampling& sampling = binding.sampling;
    const int depth = target == TextureTarget::Texture3D ? binding.depth : 0;
    sendVectors(state, at,
                {borderTexelOf(binding),
                 Vec4f(binding.width, binding.height, depth, sampling.levelsRead ? binding.levels - 1 : 0),
                 Vec4f(borderAxesCode(unit, target), sampling.minifiesLinearly, sampling.magnifiesLinearly,
                       sampling.shadowFunction)});
}

void sendTexture(const State& state, GLint at, unsigned index)
{
    const TextureUnitState& unit = state.getFixedFunctionState().unit(index);
    const TextureTarget target = sampledTarget(unit);
    if (target == TextureTarget::Count) return;
    const TextureBinding& binding = unit.bindings[std::size_t(target)];
    const Vec3f range = target == TextureTarget::Rectangle ? Vec3f(binding.width, binding.height, 1)
                                                           : Vec3f(1, target != TextureTarget::Texture1D, 1);
    sendVectors(
        state, at,
        {Vec4f(range, std::exp2(lodBiasOf(unit, target))),
         Vec4f(quirksCode(unit, target), formatCode(binding), binding.shadowAmbient, binding.sampling.levelsRead)});
}

void sendTexEnv(const State& state, GLint at, unsigned index)
{
    const TexEnvState& environment = state.getFixedFunctionState().unit(index).environment;
    sendVectors(state, at,
                {environment.color,
                 Vec4f(environmentCode(environment), environment.rgb.scale, environment.alpha.scale, 0),
                 asVector(combinerCodes(environment.rgb, index)), asVector(combinerCodes(environment.alpha, index))});
}

void sendTexGen(const State& state, GLint at, unsigned index)
{
    const TexGenState& generation = state.getFixedFunctionState().unit(index).generation;
    const auto plane = [&](unsigned axis) {
        return (generation.modes[axis] == GL_OBJECT_LINEAR ? generation.objectPlanes : generation.eyePlanes)[axis];
    };
    sendVectors(state, at, {plane(0), plane(1), plane(2), plane(3)});
}

void sendTexMat(const State& state, GLint at, unsigned index)
{
    sendMatrix(state, at, textureMatrixOf(state.getFixedFunctionState().unit(index)));
}

constexpr UniformLayout layouts[] = {
    {"osg_ModelViewMatrix", 0, {PartModelView, PartModelView}, sendModelView},
    {"osg_ProjectionMatrix", 0, {PartProjection, PartProjection}, sendProjection},
    {"osg_ModelViewProjectionMatrix", 0, {PartModelView, PartProjection}, sendModelViewProjection},
    {"osg_NormalMatrix", 0, {PartModelView, PartModelView}, sendNormalMatrix},
    {"osg_ff_ViewMatrix", 0, {PartView, PartView}, sendView},
    {"osg_ff_ViewMatrixInverse", 0, {PartView, PartView}, sendViewInverse},
    {"osg_ff_Switches", 0, {PartCapabilities, PartCapabilities}, sendSwitches},
    {"osg_ff_Material", 0, {PartMaterial, PartMaterial}, sendMaterial<&MaterialState::front>},
    {"osg_ff_BackMaterial", 0, {PartMaterial, PartMaterial}, sendMaterial<&MaterialState::back>},
    {"osg_ff_LightModel", 0, {PartLightModel, PartLightModel}, sendLightModel},
    {"osg_ff_Light", maxLights, {PartLight0, PartLight0}, sendLight},
    {"osg_ff_LightPosition", maxLights, {PartLight0, PartLight0}, sendLightPosition},
    {"osg_ff_Fog", 0, {PartFog, PartFog}, sendFog},
    {"osg_ff_AlphaTest", 0, {PartAlphaTest, PartAlphaTest}, sendAlphaTest},
    {"osg_ff_ClipPlanes", 0, {PartClipPlanes, PartClipPlanes}, sendClipPlanes},
    {"osg_ff_Point", 0, {PartPoint, PartPoint}, sendPoint},
    {"osg_ff_Line", 0, {PartLine, PartLine}, sendLine},
    {"osg_ff_RasterPass", 0, {PartPolygon, PartPolygon}, sendRasterPass},
    {"osg_ff_PolygonStipple", 0, {PartPolygon, PartPolygon}, sendPolygonStipple},
    {"osg_ff_Border", maxTextureUnits, {PartTexture0, PartTexture0}, sendBorder},
    {"osg_ff_Texture", maxTextureUnits, {PartTexture0, PartTexEnv0}, sendTexture},
    {"osg_ff_TexEnv", maxTextureUnits, {PartTexEnv0, PartTexEnv0}, sendTexEnv},
    {"osg_ff_TexGen", maxTextureUnits, {PartTexGen0, PartTexGen0}, sendTexGen},
    {"osg_ff_TexMat", maxTextureUnits, {PartTexMat0, PartTexture0}, sendTexMat}};
} // namespace

std::span<const UniformLayout> uniformLayouts() { return layouts; }

Matrix3 normalMatrixOf(const Matrix& modelView)
{
    const auto row = [&](int i) { return Vec3d(modelView(i, 0), modelView(i, 1), modelView(i, 2)); };
    const double determinant = row(0) * (row(1) ^ row(2));
    Matrix3 result(1, 0, 0, 0, 1, 0, 0, 0, 1);
    for (int i = 0; i < 3 && determinant != 0; ++i)
    {
        const Vec3d cofactors = row((i + 1) % 3) ^ row((i + 2) % 3);
        for (int j = 0; j < 3; ++j) result(i, j) = cofactors[j] / determinant;
    }
    return result;
}
} // namespace osg::pipeline
