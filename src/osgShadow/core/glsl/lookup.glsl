// Stands in for the built-in sampling of a depth map on unit @. The maps of one light come finest first, and the first
// that holds the point decides. The texel is white, so the unit's environment leaves the colour alone.
#pragma position TEXTURE -0.03
#pragma input vec4 texCoord@
#pragma input float lightVisibility = 1.0
#pragma input int shadowMapUnit = -1
#pragma output float lightVisibility
#pragma output int shadowMapUnit
#pragma output vec4 texel@
#pragma code fragment vars
uniform sampler2DShadow osg_ff_Sampler@;
#pragma code fragment main
const bool isFinest = $FINEST, isCoarsest = $COARSEST;
texel@ = vec4(1.0);
if (isFinest) shadowMapUnit = -1;
vec3 at = texCoord@.stp / texCoord@.q;
float fromMiddle = max(abs(at.x - 0.5), abs(at.y - 0.5));
// Beyond its far plane a map may lack casters that a coarser one has.
bool holdsPoint = texCoord@.q > 0.0 && (isCoarsest ? fromMiddle < 0.5 : fromMiddle < 0.496 && at.z < 1.0);
if (shadowMapUnit < 0 && holdsPoint)
{
    shadowMapUnit = @;
    lightVisibility *= osgShadow_filter@(vec3(at.xy, min(at.z - $BIAS, 1.0)));
}
