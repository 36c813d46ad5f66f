#pragma position TEXMAT
#pragma input vec4 texCoord@
#pragma output vec4 texCoord@
#pragma code vertex vars
uniform mat4 osg_ff_TexMat@;
#pragma code vertex main
texCoord@ = osg_ff_TexMat@ * texCoord@;
