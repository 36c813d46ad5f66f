#pragma input float lightVisibility = 1.0
#pragma output vec3 shadowTint
#pragma code fragment main
shadowTint = vec3(lightVisibility);
