// Projects an overlay's texture. The third coordinate is negative on the far side of a globe, which is left bare.
#pragma position TEXMAT 0.02
#pragma input vec4 eyePosition
#pragma output vec4 texCoord@
#pragma code fragment vars
uniform mat4 osgSim_EyeToOverlay@;
#pragma code fragment main
texCoord@ = osgSim_EyeToOverlay@ * eyePosition;
if (texCoord@.p < 0.0) texCoord@ = vec4(-1.0, -1.0, 0.0, 1.0);
