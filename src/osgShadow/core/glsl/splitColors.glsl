#pragma input vec3 shadowTint
#pragma input float lightVisibility = 1.0
#pragma input int shadowMapUnit = -1
#pragma output vec3 shadowTint
#pragma code fragment main
vec3 primary = vec3(equal(ivec3((shadowMapUnit + 2) % 3), ivec3(0, 1, 2)));
shadowTint *= mix(primary, vec3(1.0), lightVisibility);
