// The quotient of lineOffset is the distance in pixels from the middle of the line.
#pragma position FOG 0.01
#pragma input vec4 color
#pragma input vec2 lineOffset
#pragma output vec4 color
#pragma code fragment vars
uniform vec4 osg_ff_Line;
#pragma code fragment main
color.a *= clamp(0.5 * osg_ff_Line.x + 0.5 - abs(lineOffset.x / lineOffset.y), 0.0, min(osg_ff_Line.x, 1.0));
