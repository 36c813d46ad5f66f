#include <osgShadow/ShadowSettings>

namespace osgShadow
{
ShadowSettings::ShadowSettings() = default;

ShadowSettings::ShadowSettings(const ShadowSettings& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _receivesShadowTraversalMask(other._receivesShadowTraversalMask),
      _castsShadowTraversalMask(other._castsShadowTraversalMask), _casterSlot(other._casterSlot),
      _computeNearFearModeOverride(other._computeNearFearModeOverride), _lightNum(other._lightNum),
      _baseShadowTextureUnit(other._baseShadowTextureUnit),
      _useShadowMapTextureOverride(other._useShadowMapTextureOverride), _textureSize(other._textureSize),
      _minimumShadowMapNearFarRatio(other._minimumShadowMapNearFarRatio),
      _maximumShadowMapDistance(other._maximumShadowMapDistance),
      _shadowMapProjectionHint(other._shadowMapProjectionHint),
      _perspectiveShadowMapCutOffAngle(other._perspectiveShadowMapCutOffAngle),
      _numShadowMapsPerLight(other._numShadowMapsPerLight), _multipleShadowMapHint(other._multipleShadowMapHint),
      _shaderHint(other._shaderHint), _debugDraw(other._debugDraw)
{}

ShadowSettings::~ShadowSettings() = default;
} // namespace osgShadow
