#pragma position TRANSFORM
#pragma input vec3 eyeNormal
#pragma output vec3 worldNormal
#pragma code any vars
uniform mat4 osg_ff_ViewMatrix;
#pragma code any main
worldNormal = eyeNormal * mat3(osg_ff_ViewMatrix);
