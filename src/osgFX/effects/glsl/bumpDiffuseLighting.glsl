// Takes the place of the lit colour. A point light counts as a direction from the eye.
// The direction is in tangent space. Its w fades the light out where the smooth surface turns away from it.
#pragma position TEXTURE -0.0113
#pragma input vec3 eyeNormal
#pragma input mat3 tangentFrame
#pragma input vec3 bumpNormal
#pragma input vec3 bumpDiffuse
#pragma output vec4 bumpToLight
#pragma output vec4 color
#pragma output vec4 secondaryColor
#pragma code vertex vars
uniform vec4 osg_ff_LightPosition@;
#pragma code vertex main
vec3 light = osg_ff_LightPosition@.xyz;
bumpToLight.xyz = clamp(light * tangentFrame / max(length(light), 1e-20), -1.0, 1.0);
bumpToLight.w = clamp(8.0 * dot(eyeNormal, light), 0.0, 1.0);
#pragma code fragment main
color = vec4(bumpToLight.w * clamp(dot(bumpNormal, bumpToLight.xyz), 0.0, 1.0) * bumpDiffuse, 1.0);
secondaryColor = vec4(0.0);
