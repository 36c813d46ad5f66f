// The classes of osgShadow in the legacy .osg format. OpenSceneGraph 3.6.5 stores only a scene's children and the kind
// of three techniques. It passes over the other records and fields, which are written only if they say something.
#include "osgDB/dotosg/Record.h"
#include "osgWrappers/osgShadow/StoredShadows.h"

#include <osgShadow/LightSpacePerspectiveShadowMap>
#include <osgShadow/ParallelSplitShadowMap>
#include <osgShadow/ShadowTexture>
#include <osgShadow/SoftShadowMap>
#include <osgShadow/ViewDependentShadowMap>

/// The symbol that USE_DOTOSGWRAPPER_LIBRARY(osgShadow) refers to.
extern "C" void dotosgwrapper_library_osgShadow() {}

#define TECHNIQUE(Class, bases) RECORD(osgShadow, Class, "Object " bases " osgShadow::" #Class)
#define ON_STANDARD "osgShadow::DebugShadowMap osgShadow::StandardShadowMap"
#define ON_MINIMAL ON_STANDARD " osgShadow::MinimalShadowMap"

// A field that is left out while it has the value of a new object.
#define WHEN_CHANGED(Name) if (io.reading() || self.get##Name() != freshLike(self).get##Name())
#define EXTRA(keyword, Name)                                                                                           \
    WHEN_CHANGED(Name) { FIELD(keyword, Name); }
#define EXTRA_CHOICE(keyword, Name, names)                                                                             \
    WHEN_CHANGED(Name) { CHOICE(keyword, Name, names); }

namespace osgDB::dotosg
{
namespace
{
using osgShadow::ShadowSettings;

template<class T> const T& freshLike(const T&)
{
    static const osg::ref_ptr<T> fresh = new T;
    return *fresh;
}

const Names nearFarModes =
    NAMES(osg::CullSettings::ComputeNearFarMode, DO_NOT_COMPUTE_NEAR_FAR, COMPUTE_NEAR_FAR_USING_BOUNDING_VOLUMES,
          COMPUTE_NEAR_FAR_USING_PRIMITIVES, COMPUTE_NEAR_USING_PRIMITIVES);
const Names projectionHints =
    NAMES(ShadowSettings::ShadowMapProjectionHint, ORTHOGRAPHIC_SHADOW_MAP, PERSPECTIVE_SHADOW_MAP);
const Names multipleMapHints = NAMES(ShadowSettings::MultipleShadowMapHint, PARALLEL_SPLIT, CASCADED);
const Names shaderHints =
    NAMES(ShadowSettings::ShaderHint, NO_SHADERS, PROVIDE_FRAGMENT_SHADER, PROVIDE_VERTEX_AND_FRAGMENT_SHADER);
const Names accuracies =
    NAMES(osgShadow::MinimalShadowMap::ShadowReceivingCoarseBoundAccuracy, EMPTY_BOX, BOUNDING_SPHERE, BOUNDING_BOX);
const Names splitModes = NAMES(osgShadow::ParallelSplitShadowMap::SplitCalcMode, SPLIT_LINEAR, SPLIT_EXP);

RECORD(osgShadow, ShadowSettings, "Object osgShadow::ShadowSettings")
{
    SPELT("receivesMask", ReceivesShadowTraversalMask, Hex);
    SPELT("castsMask", CastsShadowTraversalMask, Hex);
    EXTRA("casterSlot", CasterSlot)
    EXTRA_CHOICE("nearFarOverride", ComputeNearFarModeOverride, nearFarModes)
    EXTRA("lightNum", LightNum)
    EXTRA("baseTextureUnit", BaseShadowTextureUnit)
    EXTRA("overridesTextures", UseOverrideForShadowMapTexture)
    EXTRA("textureSize", TextureSize)
    EXTRA("minimumNearFarRatio", MinimumShadowMapNearFarRatio)
    EXTRA("maximumDistance", MaximumShadowMapDistance)
    EXTRA_CHOICE("projectionHint", ShadowMapProjectionHint, projectionHints)
    EXTRA("cutOffAngle", PerspectiveShadowMapCutOffAngle)
    EXTRA("mapsPerLight", NumShadowMapsPerLight)
    EXTRA_CHOICE("multipleMapHint", MultipleShadowMapHint, multipleMapHints)
    EXTRA_CHOICE("shaderHint", ShaderHint, shaderHints)
    EXTRA("debugDraw", DebugDraw)
}

RECORD(osgShadow, ShadowedScene, "Object Node osgShadow::ShadowedScene Group")
{
    OBJECT(osgShadow::ShadowTechnique, ShadowTechnique);
    const bool hasMasks = ~(self.getCastsShadowTraversalMask() & self.getReceivesShadowTraversalMask());
    if (io.reading() || hasMasks || hasFurtherSettings(self)) OBJECT(ShadowSettings, ShadowSettings);
}

TECHNIQUE(ShadowTexture, ""){EXTRA("textureUnit", TextureUnit)}

TECHNIQUE(ShadowMap, ""){EXTRA("textureUnit", TextureUnit) EXTRA("polygonOffset", PolygonOffset)
                             EXTRA("ambientBias", AmbientBias) EXTRA("textureSize", TextureSize)}

TECHNIQUE(SoftShadowMap, "osgShadow::ShadowMap"){EXTRA("softnessWidth", SoftnessWidth)
                                                     EXTRA("jitteringScale", JitteringScale)
                                                         EXTRA("jitterTextureUnit", JitterTextureUnit)}

DOTOSG_DESCRIBE(osgShadow, ShadowMap, new osgShadow::StoredShadowVolume, ShadowVolume, "Object osgShadow::ShadowVolume")
{}

TECHNIQUE(ParallelSplitShadowMap, "")
{
    EXTRA("numSplits", NumSplits)
    EXTRA("polygonOffset", PolygonOffset)
    EXTRA("textureResolution", TextureResolution)
    EXTRA("distanceBehind", MoveVCamBehindRCamFactor)
    EXTRA("minNearDistance", MinNearDistanceForSplits)
    EXTRA("ambientBias", AmbientBias)
    EXTRA_CHOICE("splitMode", SplitCalculationMode, splitModes)
    if (io.reading() || self.hasMaxFarDistance()) FIELD("maxFarDistance", MaxFarDistance);
    if (bool filters = self.getShadowGLSLFiltering(); (io.reading() || !filters) && io.field("filtering", {filters}))
        self.enableShadowGLSLFiltering(filters);
    OBJECT(osg::Light, UserLight);
}

TECHNIQUE(DebugShadowMap, ""){EXTRA("debugDraw", DebugDraw)}

TECHNIQUE(StandardShadowMap, "osgShadow::DebugShadowMap")
{
    EXTRA("baseTextureUnit", BaseTextureUnit)
    EXTRA("shadowTextureUnit", ShadowTextureUnit)
    EXTRA("baseTextureCoordIndex", BaseTextureCoordIndex)
    EXTRA("shadowTextureCoordIndex", ShadowTextureCoordIndex)
    EXTRA("textureSize", TextureSize)
    OBJECT(osg::Light, Light);
}

TECHNIQUE(MinimalShadowMap, ON_STANDARD){
    WHEN_CHANGED(ModellingSpaceToWorldTransform){MATRIX("ModellingSpace", ModellingSpaceToWorldTransform);
} // namespace
EXTRA("maxFarPlane", MaxFarPlane)
EXTRA("minLightMargin", MinLightMargin)
EXTRA_CHOICE("boundAccuracy", ShadowReceivingCoarseBoundAccuracy, accuracies)
} // namespace osgDB::dotosg

TECHNIQUE(MinimalCullBoundsShadowMap, ON_MINIMAL) {}
TECHNIQUE(MinimalDrawBoundsShadowMap, ON_MINIMAL) {}
TECHNIQUE(LightSpacePerspectiveShadowMapVB, ON_MINIMAL) {}
TECHNIQUE(LightSpacePerspectiveShadowMapCB, ON_MINIMAL) {}
TECHNIQUE(LightSpacePerspectiveShadowMapDB, ON_MINIMAL) {}
TECHNIQUE(ViewDependentShadowTechnique, "") {}
TECHNIQUE(ViewDependentShadowMap, "") {}
} // namespace
} // namespace osgDB::dotosg
