#pragma position SOURCE
#pragma output vec3 objectNormal
#pragma code vertex vars
in vec3 osg_Normal;
#pragma code vertex main
objectNormal = osg_Normal;
