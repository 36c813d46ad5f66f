// Takes the place of the lit colour. The brightness is found in the first stage in which the normal is final.
#pragma position TEXTURE -0.0111
#pragma input vec3 eyeNormal
#pragma input vec4 cartoonLight
#pragma input vec4 cartoonColor
#pragma input int cartoonNormalizes
#pragma output float cartoonBrightness
#pragma output vec4 color
#pragma output vec4 secondaryColor
#pragma code any main
vec3 normal = cartoonNormalizes != 0 ? eyeNormal / max(length(eyeNormal), 1e-20) : eyeNormal;
cartoonBrightness = max(dot(cartoonLight, vec4(normal, 1.0)), 0.0);
#pragma code fragment main
float band = 0.2 + dot(step(vec3(1.0, 4.0, 9.0) / 16.0, vec3(cartoonBrightness)), vec3(0.2));
color = vec4(band * cartoonColor.rgb, cartoonColor.a);
secondaryColor = vec4(0.0);
