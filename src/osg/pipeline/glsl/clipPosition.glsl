#pragma position TRANSFORM
#pragma input vec4 eyePosition
#pragma output vec4 clipPosition
#pragma code vertex vars
uniform mat4 osg_ProjectionMatrix;
#pragma code vertex main
clipPosition = osg_ProjectionMatrix * eyePosition;
