#include "NativeBackEnd.h"

#include "Codes.h"
#include "ModeTables.h"

#include <osg/State>

namespace osg::pipeline
{
namespace
{
void setEnabled(GLenum mode, bool enabled) { (enabled ? glEnable : glDisable)(mode); }

/// A tracked term is left out: Mesa would keep that value until the current colour next changes.
void sendNativeFace(GLenum side, const MaterialFace& face, GLenum tracking)
{
    const bool tracksBoth = tracking == GL_AMBIENT_AND_DIFFUSE;
    if (tracking != GL_AMBIENT && !tracksBoth) glMaterialfv(side, GL_AMBIENT, face.ambient.ptr());
    if (tracking != GL_DIFFUSE && !tracksBoth) glMaterialfv(side, GL_DIFFUSE, face.diffuse.ptr());
    if (tracking != GL_SPECULAR) glMaterialfv(side, GL_SPECULAR, face.specular.ptr());
    if (tracking != GL_EMISSION) glMaterialfv(side, GL_EMISSION, face.emission.ptr());
    glMaterialf(side, GL_SHININESS, face.shininess);
}

void sendNative(const MaterialState& material)
{
    // OpenGL ignores glMaterial for a term that is being tracked.
    glDisable(GL_COLOR_MATERIAL);
    sendNativeFace(GL_FRONT, material.front, material.tracking);
    sendNativeFace(GL_BACK, material.back, material.tracking);
    if (material.tracking == 0) return;
    glColorMaterial(GL_FRONT_AND_BACK, material.tracking);
    glEnable(GL_COLOR_MATERIAL);
}

void sendNative(const LightModelState& model)
{
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, model.ambient.ptr());
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, model.localViewer);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, model.twoSided);
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, model.separateSpecular ? GL_SEPARATE_SPECULAR_COLOR : GL_SINGLE_COLOR);
}

void sendNative(GLenum name, const LightState& light)
{
    glLightfv(name, GL_AMBIENT, light.ambient.ptr());
    glLightfv(name, GL_DIFFUSE, light.diffuse.ptr());
    glLightfv(name, GL_SPECULAR, light.specular.ptr());
    glLightfv(name, GL_POSITION, light.position.ptr());
    glLightfv(name, GL_SPOT_DIRECTION, light.spotDirection.ptr());
    glLightf(name, GL_SPOT_EXPONENT, light.spotExponent);
    glLightf(name, GL_SPOT_CUTOFF, light.spotCutoff);
    for (unsigned term = 0; term < 3; ++term) glLightf(name, GL_CONSTANT_ATTENUATION + term, light.attenuation[term]);
}

void sendNative(const FogState& fog, const GLExtensions& gl)
{
    glFogi(GL_FOG_MODE, fog.mode);
    glFogfv(GL_FOG_COLOR, fog.color.ptr());
    glFogf(GL_FOG_DENSITY, fog.density);
    glFogf(GL_FOG_START, fog.start);
    glFogf(GL_FOG_END, fog.end);
    glFogi(GL_FOG_COORD_SRC, fog.useFogCoordinate ? GL_FOG_COORD : GL_FRAGMENT_DEPTH);
    if (gl.hasExtension("GL_NV_fog_distance"))
        glFogi(GL_FOG_DISTANCE_MODE_NV, fog.radial ? GL_EYE_RADIAL_NV : GL_EYE_PLANE_ABSOLUTE_NV);
}

void sendNative(const ShadingState& shading, const GLExtensions& gl)
{
    glShadeModel(shading.flat ? GL_FLAT : GL_SMOOTH);
    if (gl.isClampColorSupported) gl.glClampColor(GL_CLAMP_VERTEX_COLOR, shading.clampVertexColor);
}

void sendNative(const PointState& point, const GLExtensions& gl)
{
    if (!gl.isPointParametersSupported) return;
    gl.glPointParameterf(GL_POINT_SIZE_MIN, point.minSize);
    gl.glPointParameterf(GL_POINT_SIZE_MAX, point.maxSize);
    gl.glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, point.attenuation.ptr());
}

/// The names of the three sources are consecutive, and so are those of the operands.
void sendNative(const Combiner& combiner, GLenum function, GLenum source0, GLenum operand0, GLenum scale)
{
    glTexEnvi(GL_TEXTURE_ENV, function, combiner.function);
    glTexEnvf(GL_TEXTURE_ENV, scale, combiner.scale);
    for (unsigned i = 0; i < 3; ++i)
    {
        glTexEnvi(GL_TEXTURE_ENV, source0 + i, combiner.sources[i]);
        glTexEnvi(GL_TEXTURE_ENV, operand0 + i, combiner.operands[i]);
    }
}

void sendNative(const TexEnvState& environment)
{
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, environment.mode);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, environment.color.ptr());
    glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, environment.lodBias);
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, environment.pointSprite);
    if (environment.mode != GL_COMBINE) return;
    sendNative(environment.rgb, GL_COMBINE_RGB, GL_SRC0_RGB, GL_OPERAND0_RGB, GL_RGB_SCALE);
    sendNative(environment.alpha, GL_COMBINE_ALPHA, GL_SRC0_ALPHA, GL_OPERAND0_ALPHA, GL_ALPHA_SCALE);
}

void sendNativeGeneration(const TextureUnitState& unit)
{
    for (unsigned axis = 0; axis < 4; ++axis)
    {
        glTexGeni(GL_S + axis, GL_TEXTURE_GEN_MODE, unit.generation.modes[axis]);
        glTexGenfv(GL_S + axis, GL_OBJECT_PLANE, unit.generation.objectPlanes[axis].ptr());
        glTexGenfv(GL_S + axis, GL_EYE_PLANE, unit.generation.eyePlanes[axis].ptr());
    }
}

void sendNativeEnables(const TextureUnitState& unit)
{
    for (unsigned target = 0; target < unit.bindings.size(); ++target)
    {
        // Some drivers have fewer fixed-function units than coordinate sets, and refuse even to disable the rest.
        const bool enabled = unit.enabledTargets >> target & 1;
        if (enabled || glIsEnabled(textureTargetModes[target])) setEnabled(textureTargetModes[target], enabled);
    }
    for (unsigned axis = 0; axis < 4; ++axis) setEnabled(texGenModes[axis], unit.generatedCoords >> axis & 1);
}

void sendNativeUnit(State& state, unsigned index, PartSet changed)
{
    const auto has = [&](unsigned first) { return (changed & partBit(first + index)) != 0; };
    if (!(has(PartTexture0) || has(PartTexEnv0) || has(PartTexGen0) || has(PartTexMat0))) return;
    if (GLint(index) >= state.getMaxTextureCoords() || !state.setActiveTextureUnit(index)) return;

    const TextureUnitState& unit = state.getFixedFunctionState().unit(index);
    if (has(PartTexture0)) sendNativeEnables(unit);
    if (has(PartTexEnv0)) sendNative(unit.environment);
    if (has(PartTexGen0)) sendNativeGeneration(unit);
    if (has(PartTexMat0) || (has(PartTexture0) && unit.matrix.scaleByRectangleSize))
    {
        glMatrixMode(GL_TEXTURE);
        glLoadMatrix(textureMatrixOf(unit).ptr());
        glMatrixMode(GL_MODELVIEW);
    }
}

/// These are already in eye space, so they are sent under an identity matrix.
void sendNativePlacedState(State& state, PartSet changed)
{
    const FixedFunctionState& fixed = state.getFixedFunctionState();
    for (unsigned i = 0; i < maxLights; ++i)
        if (changed & partBit(PartLight0 + i)) sendNative(GL_LIGHT0 + i, fixed.light(i));
    if (changed & partBit(PartClipPlanes))
        for (unsigned i = 0; i < maxClipPlanes; ++i) glClipPlane(GL_CLIP_PLANE0 + i, Vec4d(fixed.clipPlane(i)).ptr());

    const unsigned activeUnit = state.getActiveTextureUnit();
    for (unsigned i = 0; i < maxTextureUnits; ++i) sendNativeUnit(state, i, changed);
    state.setActiveTextureUnit(activeUnit);
}
} // namespace

void sendNativeState(State& state, PartSet changed)
{
    const FixedFunctionState& fixed = state.getFixedFunctionState();
    const GLExtensions& gl = *state.get<GLExtensions>();
    if (changed & partBit(PartMaterial)) sendNative(fixed.material());
    if (changed & partBit(PartLightModel)) sendNative(fixed.lightModel());
    if (changed & partBit(PartFog)) sendNative(fixed.fog(), gl);
    if (changed & partBit(PartAlphaTest)) glAlphaFunc(fixed.alphaTest().function, fixed.alphaTest().reference);
    if (changed & partBit(PartShading)) sendNative(fixed.shading(), gl);
    if (changed & partBit(PartPoint)) sendNative(fixed.point(), gl);
    if (changed & partBit(PartProjection))
    {
        glMatrixMode(GL_PROJECTION);
        glLoadMatrix(state.getProjectionMatrix().ptr());
        glMatrixMode(GL_MODELVIEW);
    }

    constexpr PartSet placed = partBit(PartClipPlanes) | PartSet(0xFF) << PartLight0 | PartSet(0xFF) << PartTexGen0;
    if (changed & placed) glLoadIdentity();
    if (changed & (placed | ~(partBit(PartTexture0) - 1))) sendNativePlacedState(state, changed);
    if (changed & (placed | partBit(PartModelView))) glLoadMatrix(state.getModelViewMatrix().ptr());
}

void sendNativeVertexValue(State& state, unsigned slot, const Vec4f& value)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    switch (slot)
    {
    case VertexPosition: break;
    case VertexNormal: glNormal3fv(value.ptr()); break;
    case VertexColor: glColor4fv(value.ptr()); break;
    case VertexSecondaryColor: gl.glSecondaryColor3fv(value.ptr()); break;
    case VertexFogCoord: gl.glFogCoordfv(value.ptr()); break;
    default: gl.glMultiTexCoord4fv(GL_TEXTURE0 + slot - VertexTexCoord0, value.ptr());
    }
}
} // namespace osg::pipeline
