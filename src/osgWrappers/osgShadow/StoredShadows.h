// What the native formats and .osg both need to know of osgShadow's classes.
#pragma once

#include <osgShadow/ShadowMap>
#include <osgShadow/ShadowedScene>

namespace osgShadow
{
/// OpenSceneGraph 3.6.5 has records of this class but no header for it. Its shadows are drawn by a map here.
class StoredShadowVolume : public ShadowMap
{
public:
    StoredShadowVolume() = default;
    StoredShadowVolume(const StoredShadowVolume& other, const osg::CopyOp& copyop)
        : ShadowMap(other, copyop), _drawMode(other._drawMode), _isDynamic(other._isDynamic)
    {}

    osg::Object* cloneType() const override { return new StoredShadowVolume; }
    osg::Object* clone(const osg::CopyOp& copyop) const override { return new StoredShadowVolume(*this, copyop); }
    const char* className() const override { return "ShadowVolume"; }

    void setDrawMode(int mode) { _drawMode = mode; }
    int getDrawMode() const { return _drawMode; }
    void setDynamicShadowVolumes(bool dynamic) { _isDynamic = dynamic; }
    bool getDynamicShadowVolumes() const { return _isDynamic; }

private:
    int _drawMode = 0;
    bool _isDynamic = false;
};

/// Whether the scene has a setting that the standard record, which holds the two masks, has no place for.
inline bool hasFurtherSettings(const ShadowedScene& scene)
{
    const auto valuesOf = [](const ShadowSettings& s) {
        return std::tuple(
            s.getCasterSlot(), s.getComputeNearFarModeOverride(), s.getLightNum(), s.getBaseShadowTextureUnit(),
            s.getUseOverrideForShadowMapTexture(), s.getTextureSize(), s.getMinimumShadowMapNearFarRatio(),
            s.getMaximumShadowMapDistance(), s.getShadowMapProjectionHint(), s.getPerspectiveShadowMapCutOffAngle(),
            s.getNumShadowMapsPerLight(), s.getMultipleShadowMapHint(), s.getShaderHint(), s.getDebugDraw());
    };
    const osg::ref_ptr<ShadowSettings> fresh = new ShadowSettings;
    return scene.getShadowSettings() && valuesOf(*scene.getShadowSettings()) != valuesOf(*fresh);
}
} // namespace osgShadow
