// As cartoonColoredLight.glsl, but from the true direction of the light, and with no colour.
#pragma position MATERIAL
#pragma input vec4 eyePosition
#pragma output vec4 cartoonLight
#pragma output vec4 cartoonColor
#pragma output int cartoonNormalizes
#pragma code vertex vars
uniform vec4 osg_ff_LightPosition@;
#pragma code vertex main
vec3 toLight = osg_ff_LightPosition@.xyz - osg_ff_LightPosition@.w * eyePosition.xyz / eyePosition.w;
cartoonLight = vec4(toLight / max(length(toLight), 1e-20), 0.0);
cartoonColor = vec4(1.0);
cartoonNormalizes = 1;
