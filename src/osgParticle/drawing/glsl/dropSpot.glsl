// A drop is round, and fades from its middle to its edge.
#pragma position TEXTURE 0.05
#pragma input vec4 color
#pragma input vec2 dropCorner
#pragma input float dropAlpha
#pragma output vec4 color
#pragma code fragment main
color.a *= dropAlpha * max(1.0 - 2.0 * distance(dropCorner, vec2(0.5)), 0.0);
