#pragma input float lightVisibility = 1.0
#pragma output vec3 shadowTint
#pragma code fragment vars
uniform vec2 osgShadow_ambientBias;
#pragma code fragment main
shadowTint = vec3(dot(osgShadow_ambientBias, vec2(1.0, lightVisibility)));
