#pragma position SOURCE
#pragma output vec4 color
#pragma code vertex vars
in vec4 osg_Color;
#pragma code vertex main
color = osg_Color;
