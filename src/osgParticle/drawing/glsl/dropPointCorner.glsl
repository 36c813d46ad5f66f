#pragma position TEXMAT
#pragma output vec2 dropCorner
#pragma code fragment main
dropCorner = gl_PointCoord;
