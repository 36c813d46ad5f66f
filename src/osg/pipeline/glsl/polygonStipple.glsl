// The uniform holds the 32 rows from the bottom, each with its leftmost pixel in the highest bit.
#pragma position OUTPUT -0.01
#pragma input vec4 color
#pragma code fragment vars
uniform ivec4 osg_ff_PolygonStipple[8];
#pragma code fragment main
ivec2 cell = ivec2(gl_FragCoord.xy) & 31;
if ((osg_ff_PolygonStipple[cell.y >> 2][cell.y & 3] >> (31 - cell.x) & 1) == 0) discard;
