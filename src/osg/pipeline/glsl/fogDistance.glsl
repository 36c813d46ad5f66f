// fogSource: 0 depth, 1 radial distance, 2 the fog coordinate. Depth keeps its sign until it has been interpolated,
// so that a triangle may reach behind the eye.
#pragma position TRANSFORM
#pragma input vec4 eyePosition
#pragma input float fogCoord
#pragma input int fogSource = int(osg_ff_Fog[2].x)
#pragma output float fogDistance
#pragma code vertex vars
uniform vec4 osg_ff_Fog[3];
#pragma code vertex main
fogDistance = fogSource == 0 ? -eyePosition.z : fogSource == 1 ? length(eyePosition.xyz) : fogCoord;
