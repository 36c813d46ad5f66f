#pragma input vec3 shadowTint
#pragma input int shadowMapUnit = -1
#pragma output vec3 shadowTint
#pragma code fragment main
if (shadowMapUnit >= 0) shadowTint *= 0.6 + 0.6 * vec3(equal(ivec3((shadowMapUnit - 1) % 3), ivec3(0, 1, 2)));
