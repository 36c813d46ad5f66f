#pragma position TEXTURE -0.012
#pragma input vec4 texel@
#pragma input float borderShare@
#pragma output vec4 texel@
#pragma code fragment vars
uniform vec4 osg_ff_Border@[3];
#pragma code fragment main
texel@ = mix(texel@, osg_ff_Border@[0], borderShare@);
