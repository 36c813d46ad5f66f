#pragma input vec4 objectPosition
#pragma input vec4 eyePosition
#pragma input mat4 modelViewMatrix
#pragma input mat4 viewMatrix
#pragma input mat4 viewMatrixInverse
#pragma output vec4 eyePosition
#pragma code vertex vars
uniform vec3 osg_Wind;
uniform float osg_SimulationTime;
#pragma code vertex main
// Gusts travel over the ground, so neighbours sway nearly together and distant plants do not.
vec3 foot = (viewMatrixInverse * modelViewMatrix * vec4(objectPosition.xy, 0.0, 1.0)).xyz;
float phase = 1.7 * osg_SimulationTime - dot(foot.xy, vec2(0.21, 0.13));
float gust = 0.6 + 0.3 * sin(phase) + 0.1 * sin(2.7 * phase);
float height = max(objectPosition.z, 0.0);
eyePosition += viewMatrix * vec4(osg_Wind * (gust * height * height), 0.0);
