#pragma position SOURCE
#pragma output vec4 objectPosition
#pragma code vertex vars
in vec4 osg_Vertex;
#pragma code vertex main
objectPosition = osg_Vertex;
