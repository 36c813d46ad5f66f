#pragma position SOURCE
#pragma output vec4 texCoord@
#pragma code vertex vars
in vec4 osg_MultiTexCoord@;
#pragma code vertex main
texCoord@ = osg_MultiTexCoord@;
