// Makes a point round, with the share of each pixel that it covers in alpha. It grows by a pixel to hold its fringe.
#pragma position FOG 0.01
#pragma input vec4 color
#pragma input float pointSize
#pragma output vec4 color
#pragma code fragment main
float fromCenter = length(gl_PointCoord - 0.5) * (pointSize + 1.0);
float coverage = min(0.5 * pointSize + 0.5 - fromCenter, 1.0);
if (coverage <= 0.0) discard;
color.a *= coverage;
