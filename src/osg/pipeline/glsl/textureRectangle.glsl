#pragma position TEXTURE -0.02
#pragma input vec3 lookup@
#pragma output vec4 texel@
#pragma code fragment vars
uniform sampler2DRect osg_ff_Sampler@;
#pragma code fragment main
texel@ = texture(osg_ff_Sampler@, lookup@.xy);
