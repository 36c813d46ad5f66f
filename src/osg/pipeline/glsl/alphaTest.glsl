// alphaFunction has a bit for each outcome that passes: less, equal, greater. As on fixed-function hardware, the
// comparison is of 8-bit values. The uniform holds the reference, from 0 to 255, and the function.
#pragma position OUTPUT -0.01
#pragma input vec4 color
#pragma input int alphaFunction = int(osg_ff_AlphaTest.y)
#pragma code fragment vars
uniform vec4 osg_ff_AlphaTest;
#pragma code fragment main
float level = floor(clamp(color.a, 0.0, 1.0) * 255.0 + 0.5);
int outcome = level < osg_ff_AlphaTest.x ? 1 : level > osg_ff_AlphaTest.x ? 4 : 2;
if ((alphaFunction & outcome) == 0) discard;
