// The sides of a ribbon cross where it passes the eye, so that its two triangles cover too much.
#pragma position OUTPUT -0.01
#pragma input vec2 lineOffset
#pragma input flat float greatestLineOffset
#pragma code fragment main
if (abs(lineOffset.x / lineOffset.y) > greatestLineOffset) discard;
