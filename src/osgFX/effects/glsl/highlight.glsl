// The effect adds its unit to the position. The uniform holds the colour and the exponent.
#pragma position TEXTURE 0.0002
#pragma input vec4 color
#pragma input vec3 eyeReflection
#pragma output vec4 color
#pragma code fragment vars
uniform vec4 osgFX_Highlight@;
uniform vec4 osg_ff_LightPosition@;
#pragma code fragment main
vec3 light = osg_ff_LightPosition@.xyz;
float alignment = dot(eyeReflection, light) / max(length(eyeReflection) * length(light), 1e-20);
float strength = pow(max(alignment, 1e-20), osgFX_Highlight@.w);
color.rgb = clamp(color.rgb + strength * osgFX_Highlight@.rgb, 0.0, 1.0);
