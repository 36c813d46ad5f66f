// Spreads the four vertices of an edge into a ribbon that faces as its polygon does. An aliased line has a whole width
// and grows along the minor axis; a smooth one grows square to itself, with room for its fringe.
// The uniform holds the width, the stipple factor and the pattern.
#pragma position OUTPUT 1001
#pragma input vec4 clipPosition
#pragma input vec4 edgeStart
#pragma input vec4 edgeEnd
#pragma input vec2 edgeDirection
#pragma input int frontFacing = 1
#pragma input int smoothLines
#pragma output vec4 clipPosition
#pragma output vec2 lineOffset
#pragma output flat float greatestLineOffset
#pragma code vertex vars
uniform vec4 osg_ff_Line;
uniform vec4 osg_ff_RasterPass[2];
#pragma code vertex main
vec2 left = vec2(-edgeDirection.y, edgeDirection.x);
float largest = max(abs(left.x), abs(left.y));
if (smoothLines == 0) left *= abs(left.y) >= abs(left.x) ? vec2(0.0, 1.0) : vec2(1.0, 0.0);
if (largest > 0.0) left = normalize(left / largest);

float width = smoothLines != 0 ? osg_ff_Line.x + 1.0 : max(floor(osg_ff_Line.x + 0.5), 1.0);
float side = (float(gl_VertexID & 1) - 0.5) * (frontFacing != 0 ? 1.0 : -1.0) * osg_ff_RasterPass[1].y;
// A shift in proportion to w is the same number of pixels all along the line, wherever that is clipped.
clipPosition.xy += left * side * width * 2.0 / osg_ff_RasterPass[0].zw * clipPosition.w;
lineOffset = vec2(side * width, 1.0) * clipPosition.w;
// Other ribbons are exact, and a limit would cost them their multisampled edge.
greatestLineOffset = min(edgeStart.w, edgeEnd.w) < 0.0 ? 0.5 * width : 1e9;
