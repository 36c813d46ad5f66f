#pragma position SOURCE
#pragma output vec4 secondaryColor
#pragma code vertex vars
in vec4 osg_SecondaryColor;
#pragma code vertex main
secondaryColor = osg_SecondaryColor;
