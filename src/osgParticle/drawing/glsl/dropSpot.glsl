// A drop is round, and fades from its middle to its edge. One of a pixel or two is evenly faint, or it would flicker.
#pragma position TEXTURE 0.05
#pragma input vec4 color
#pragma input vec2 dropCorner
#pragma input float dropAlpha
#pragma output vec4 color
#pragma code fragment main
float spot = max(1.0 - 2.0 * distance(dropCorner, vec2(0.5)), 0.0);
float tooSmall = smoothstep(0.25, 0.6, length(fwidth(dropCorner)));
color.a *= dropAlpha * mix(spot, 0.2, tooSmall);
