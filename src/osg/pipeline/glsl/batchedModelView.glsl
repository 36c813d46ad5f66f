// A batch gives each instance the three rows of an affine matrix.
#pragma position SOURCE
#pragma output mat4 modelViewMatrix
#pragma code vertex vars
layout(location = 13) in vec4 osg_ff_ModelViewX;
layout(location = 14) in vec4 osg_ff_ModelViewY;
layout(location = 15) in vec4 osg_ff_ModelViewZ;
#pragma code vertex main
modelViewMatrix = transpose(mat4(osg_ff_ModelViewX, osg_ff_ModelViewY, osg_ff_ModelViewZ, vec4(0.0, 0.0, 0.0, 1.0)));
