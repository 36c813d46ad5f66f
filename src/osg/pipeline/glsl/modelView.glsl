#pragma position SOURCE
#pragma output mat4 modelViewMatrix
#pragma code vertex vars
uniform mat4 osg_ModelViewMatrix;
#pragma code vertex main
modelViewMatrix = osg_ModelViewMatrix;
