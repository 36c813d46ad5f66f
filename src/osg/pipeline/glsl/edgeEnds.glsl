// An expanded edge has 1, 2 or 4 vertices in a row, of which the first half lie at its start. Each of them works out
// both ends from the undeformed positions, so that they agree. edgeDirection is in pixels, and of any length.
// The uniform holds the viewport; then the faces to draw, the sign of a front face's area, and the polygon offset.
#pragma position TRANSFORM
#pragma input mat4 modelViewMatrix
#pragma input int verticesPerEdge
#pragma output vec4 edgeStart
#pragma output vec4 edgeEnd
#pragma output vec2 edgeDirection
#pragma code vertex vars
in vec4 osg_Vertex;
layout(location = 14) in vec4 osg_ff_OtherEnd;
uniform mat4 osg_ProjectionMatrix;
uniform vec4 osg_ff_RasterPass[2];
#pragma code vertex main
bool atStart = 2 * (gl_VertexID % verticesPerEdge) < verticesPerEdge;
edgeStart = osg_ProjectionMatrix * (modelViewMatrix * (atStart ? osg_Vertex : osg_ff_OtherEnd));
edgeEnd = osg_ProjectionMatrix * (modelViewMatrix * (atStart ? osg_ff_OtherEnd : osg_Vertex));
// With no division, this holds for the visible part of an edge that reaches behind the eye.
edgeDirection = (edgeEnd.xy * edgeStart.w - edgeStart.xy * edgeEnd.w) * osg_ff_RasterPass[0].zw;
