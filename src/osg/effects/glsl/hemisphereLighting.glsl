#pragma input vec3 ambientLight = vec3(0.0)
#pragma input vec3 eyeNormal
#pragma output vec3 ambientLight
#pragma code any vars
uniform vec3 osg_SkyColor;
uniform vec3 osg_GroundColor;
uniform mat4 osg_ff_ViewMatrix;
#pragma code any main
float upward = dot(eyeNormal, normalize(osg_ff_ViewMatrix[2].xyz)) / max(length(eyeNormal), 1e-20);
ambientLight += mix(osg_GroundColor, osg_SkyColor, 0.5 + 0.5 * upward);
