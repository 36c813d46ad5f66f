// A linear function of the window position that counts the pixels of a line along its major axis.
#pragma position TRANSFORM
#pragma input vec4 edgeStart
#pragma input vec4 edgeEnd
#pragma input vec2 edgeDirection
#pragma output flat vec3 stippleRuler
#pragma code vertex vars
layout(location = 13) in float osg_ff_StipplePhase;
uniform vec4 osg_ff_RasterPass[2];
#pragma code vertex main
vec2 axis = sign(edgeDirection) * (abs(edgeDirection.x) >= abs(edgeDirection.y) ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
// A line that starts before the near plane is counted from there.
float startDepth = edgeStart.z + edgeStart.w, endDepth = edgeEnd.z + edgeEnd.w;
vec4 start = startDepth < 0.0 && endDepth > 0.0 ? mix(edgeStart, edgeEnd, startDepth / (startDepth - endDepth))
                                                : edgeStart;
vec2 origin = osg_ff_RasterPass[0].xy + (0.5 + 0.5 * start.xy / start.w) * osg_ff_RasterPass[0].zw;
stippleRuler = vec3(axis, osg_ff_StipplePhase - dot(axis, origin));
