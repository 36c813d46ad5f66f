#pragma position TEXMAT 0.01
#pragma output vec4 texCoord@
#pragma code fragment vars
uniform vec4 osg_ff_Point[2];
#pragma code fragment main
texCoord@ = vec4(gl_PointCoord.x, mix(gl_PointCoord.y, 1.0 - gl_PointCoord.y, osg_ff_Point[1].w), 0.0, 1.0);
