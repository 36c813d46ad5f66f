#pragma input float lightVisibility = 1.0
#pragma output vec3 shadowTint
#pragma code fragment vars
uniform vec2 ambientBias;
#pragma code fragment main
shadowTint = vec3((1.0 + ambientBias.x) * mix(1.0 - ambientBias.y, 1.0, lightVisibility));
