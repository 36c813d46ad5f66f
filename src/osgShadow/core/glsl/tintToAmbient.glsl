// As a ratio, it also darkens what a texture or an effect has put in place of the lit colour.
#pragma input float lightVisibility = 1.0
#pragma input vec3 shadowColor
#pragma input vec4 primaryColor
#pragma output vec3 shadowTint
#pragma code fragment main
shadowTint = mix(min(shadowColor / max(primaryColor.rgb, 1e-3), 1.0), vec3(1.0), lightVisibility);
