// The classes of osgShadow, which are registered when the plugin is loaded.
#include "StoredShadows.h"
#include "osgWrappers/table/Table.h"

#include <osgShadow/LightSpacePerspectiveShadowMap>
#include <osgShadow/ParallelSplitShadowMap>
#include <osgShadow/ShadowTexture>
#include <osgShadow/SoftShadowMap>
#include <osgShadow/ViewDependentShadowMap>

/// The symbol that USE_SERIALIZER_WRAPPER_LIBRARY(osgShadow) refers to.
extern "C" void wrapper_serializer_library_osgShadow() {}

#define SHADOW_CLASS(NAME, BASES) OSG_TABLE(osgShadow::NAME, "osgShadow::" #NAME, BASES, create<C>)
#define PLAIN_SHADOW_CLASS(NAME, BASES) library.add("osgShadow::" #NAME, BASES, create<osgShadow::NAME>)

#define ON_TECHNIQUE "osgShadow::ShadowTechnique"
#define ON_VIEW_DEPENDENT ON_TECHNIQUE " osgShadow::ViewDependentShadowTechnique"
#define ON_DEBUG ON_VIEW_DEPENDENT " osgShadow::DebugShadowMap"
#define ON_STANDARD ON_DEBUG " osgShadow::StandardShadowMap"
#define ON_MINIMAL ON_STANDARD " osgShadow::MinimalShadowMap"

namespace wrappers
{
namespace
{
using osgShadow::ParallelSplitShadowMap;

/// What a new ParallelSplitShadowMap reports although it has no limit.
constexpr double unsetFarDistance = 1000;

/// Repeats the polygon offset's factor. OpenSceneGraph 3.6.5 writes it unless it is 0, and drops the offset's units
/// when it reads it; here they are kept.
class BiasProperty : public osgDB::BaseSerializer
{
public:
    BiasProperty() : osgDB::BaseSerializer(READ_WRITE_PROPERTY) {}
    const std::string& getName() const override { return _name; }

    bool read(osgDB::InputStream& in, osg::Object& object) override
    {
        if (!in.isBinary() && !in.matchString(_name)) return true;
        auto& map = as<osgShadow::SoftShadowMap>(object);
        if (const float bias = Transfer(in).value(0.0f); bias != map.getBias()) map.setBias(bias);
        return true;
    }

    bool write(osgDB::OutputStream& out, const osg::Object& object) override
    {
        const float bias = as<osgShadow::SoftShadowMap>(object).getBias();
        if (out.isBinary() || bias != 0) Transfer(out).keyword(_name.c_str()).last(bias);
        return true;
    }

private:
    const std::string _name = "Bias";
};

void transferSettings(Transfer& io, osgShadow::ShadowedScene& scene)
{
    const osg::ref_ptr<osg::Object> read = io.object(scene.getShadowSettings());
    if (auto* settings = dynamic_cast<osgShadow::ShadowSettings*>(read.get())) scene.setShadowSettings(settings);
}

void transferSplits(Transfer& io, ParallelSplitShadowMap& map)
{
    const int count = io.keyword("NumSplits").last(int(map.getNumSplits()));
    const bool filters = io.keyword("Filtering").last(map.getShadowGLSLFiltering());
    const bool limited = io.keyword("HasMaxFarDistance").last(map.hasMaxFarDistance());
    if (!io.apply()) return;
    map.setNumSplits(count);
    map.enableShadowGLSLFiltering(filters);
    if (limited) map.setMaxFarDistance(map.getMaxFarDistance());
}

void describeScene(Library& library)
{
    SHADOW_CLASS(ShadowedScene, "Node Group")
    {
        HEX(unsigned int, ReceivesShadowTraversalMask);
        HEX(unsigned int, CastsShadowTraversalMask);
        OBJECT(ShadowTechnique);
        table.extension<transferSettings>("ShadowSettings", 1, "its shadow settings",
                                          [](const C& scene) { return hasFurtherSettings(scene); });
    }
    // Files depend on this order: a further setting needs an extension.
    SHADOW_CLASS(ShadowSettings, "")
    {
        HEX(unsigned int, ReceivesShadowTraversalMask);
        HEX(unsigned int, CastsShadowTraversalMask);
        VALUE(int, CasterSlot);
        ENUM(ComputeNearFarModeOverride, "DO_NOT_COMPUTE_NEAR_FAR COMPUTE_NEAR_FAR_USING_BOUNDING_VOLUMES "
                                         "COMPUTE_NEAR_FAR_USING_PRIMITIVES COMPUTE_NEAR_USING_PRIMITIVES");
        VALUE(int, LightNum);
        VALUE(unsigned int, BaseShadowTextureUnit);
        VALUE(bool, UseOverrideForShadowMapTexture);
        VALUE(osg::Vec2s, TextureSize);
        VALUE(double, MinimumShadowMapNearFarRatio);
        VALUE(double, MaximumShadowMapDistance);
        ENUM(ShadowMapProjectionHint, "ORTHOGRAPHIC_SHADOW_MAP PERSPECTIVE_SHADOW_MAP");
        VALUE(double, PerspectiveShadowMapCutOffAngle);
        VALUE(unsigned int, NumShadowMapsPerLight);
        ENUM(MultipleShadowMapHint, "PARALLEL_SPLIT CASCADED");
        ENUM(ShaderHint, "NO_SHADERS PROVIDE_FRAGMENT_SHADER PROVIDE_VERTEX_AND_FRAGMENT_SHADER");
        VALUE(bool, DebugDraw);
    }
}

void describeWholeSceneTechniques(Library& library)
{
    library.add(ON_TECHNIQUE, "", nullptr);
    SHADOW_CLASS(ShadowTexture, ON_TECHNIQUE) { VALUE(unsigned int, TextureUnit); }
    SHADOW_CLASS(ShadowMap, ON_TECHNIQUE)
    {
        VALUE(unsigned int, TextureUnit);
        VALUE(osg::Vec2f, PolygonOffset);
        VALUE(osg::Vec2f, AmbientBias);
        VALUE(osg::Vec2s, TextureSize);
    }
    SHADOW_CLASS(SoftShadowMap, ON_TECHNIQUE " osgShadow::ShadowMap")
    {
        VALUE(float, SoftnessWidth);
        VALUE(float, JitteringScale);
        VALUE(unsigned int, JitterTextureUnit);
        table.add(new BiasProperty, osgDB::BaseSerializer::RW_FLOAT);
    }
    OSG_TABLE(osgShadow::StoredShadowVolume, "osgShadow::ShadowVolume", ON_TECHNIQUE, create<C>)
    {
        ENUM(DrawMode, "GEOMETRY STENCIL_TWO_PASS STENCIL_TWO_SIDED");
        VALUE(bool, DynamicShadowVolumes);
    }
}

void describeParallelSplit(Library& library)
{
    SHADOW_CLASS(ParallelSplitShadowMap, ON_TECHNIQUE)
    {
        VALUE(osg::Vec2f, PolygonOffset);
        VALUE(unsigned int, TextureResolution);
        table.value<double>(
            "MaxFarDistance", [](const osg::Object& map) { return as<C>(map).getMaxFarDistance(); },
            [](osg::Object& map, const double& distance) {
                if (distance != unsetFarDistance) as<C>(map).setMaxFarDistance(distance);
            });
        VALUE(double, MoveVCamBehindRCamFactor);
        VALUE(double, MinNearDistanceForSplits);
        table.pointer(
            "UserLight", [](const osg::Object& map) -> const osg::Object* { return as<C>(map).getUserLight(); },
            [](osg::Object& map, osg::Object* light) { as<C>(map).setUserLight(dynamic_cast<osg::Light*>(light)); },
            Table::Record::Object);
        VALUE(osg::Vec2f, AmbientBias);
        ENUM(SplitCalculationMode, "SPLIT_LINEAR SPLIT_EXP");
        table.extension<transferSplits>("ShadowSplits", 1, "its splits and filtering", [](const C& map) {
            return map.getNumSplits() != 3 || !map.getShadowGLSLFiltering() ||
                   (map.hasMaxFarDistance() && map.getMaxFarDistance() == unsetFarDistance);
        });
    }
}

void describeViewDependentTechniques(Library& library)
{
    PLAIN_SHADOW_CLASS(ViewDependentShadowTechnique, ON_TECHNIQUE);
    SHADOW_CLASS(DebugShadowMap, ON_VIEW_DEPENDENT) { VALUE(bool, DebugDraw); }
    SHADOW_CLASS(StandardShadowMap, ON_DEBUG)
    {
        VALUE(unsigned int, BaseTextureUnit);
        VALUE(unsigned int, ShadowTextureUnit);
        VALUE(unsigned int, BaseTextureCoordIndex);
        VALUE(unsigned int, ShadowTextureCoordIndex);
        VALUE(osg::Vec2s, TextureSize);
        table.pointer(
            "Light", [](const osg::Object& map) -> const osg::Object* { return as<C>(map).getLight(); },
            [](osg::Object& map, osg::Object* light) { as<C>(map).setLight(dynamic_cast<osg::Light*>(light)); },
            Table::Record::Object);
    }
    SHADOW_CLASS(MinimalShadowMap, ON_STANDARD)
    {
        VALUE(osg::Matrixd, ModellingSpaceToWorldTransform);
        VALUE(float, MaxFarPlane);
        VALUE(float, MinLightMargin);
        ENUM(ShadowReceivingCoarseBoundAccuracy, "EMPTY_BOX BOUNDING_SPHERE BOUNDING_BOX");
    }
    PLAIN_SHADOW_CLASS(MinimalCullBoundsShadowMap, ON_MINIMAL);
    PLAIN_SHADOW_CLASS(MinimalDrawBoundsShadowMap, ON_MINIMAL);
    PLAIN_SHADOW_CLASS(LightSpacePerspectiveShadowMapVB, ON_MINIMAL);
    PLAIN_SHADOW_CLASS(LightSpacePerspectiveShadowMapCB, ON_MINIMAL " osgShadow::MinimalCullBoundsShadowMap");
    PLAIN_SHADOW_CLASS(LightSpacePerspectiveShadowMapDB, ON_MINIMAL " osgShadow::MinimalDrawBoundsShadowMap");
}

const struct ShadowLibrary : Library
{
    ShadowLibrary()
    {
        describeScene(*this);
        describeWholeSceneTechniques(*this);
        describeParallelSplit(*this);
        describeViewDependentTechniques(*this);
        publish();
    }
} shadowLibrary;

/// OpenSceneGraph 3.6.5 has no wrapper for it, and so writes its name and id alone, without even Object's fields.
const osgDB::RegisterWrapperProxy viewDependentShadowMap(create<osgShadow::ViewDependentShadowMap>,
                                                         "osgShadow::ViewDependentShadowMap",
                                                         "osgShadow::ViewDependentShadowMap",
                                                         [](osgDB::ObjectWrapper*) {});
} // namespace
} // namespace wrappers
