#pragma position TRANSFORM
#pragma input vec4 eyePosition
#pragma output vec4 worldPosition
#pragma code any vars
uniform mat4 osg_ff_ViewMatrixInverse;
#pragma code any main
worldPosition = osg_ff_ViewMatrixInverse * eyePosition;
