// Only what is above the water shows in it.
#pragma input vec3 worldPosition
#pragma input vec4 color
#pragma output vec4 color
#pragma code fragment main
if (worldPosition.z < -0.1) discard;
