// Which way the polygon of an expanded edge faces, and by how much its depth changes from one pixel to the next.
#pragma position TRANSFORM
#pragma input mat4 modelViewMatrix
#pragma input vec4 edgeStart
#pragma input vec4 edgeEnd
#pragma output int frontFacing
#pragma output float depthSlope
#pragma code vertex vars
layout(location = 15) in vec4 osg_ff_InnerPoint;
uniform mat4 osg_ProjectionMatrix;
uniform vec4 osg_ff_RasterPass[2];
#pragma code vertex main
vec4 along = edgeEnd - edgeStart;
vec4 inward = osg_ProjectionMatrix * (modelViewMatrix * osg_ff_InnerPoint) - edgeStart;
// The determinant of the corners' x, y and w has the sign of the area on the screen, even with a corner behind the eye.
vec3 normal = cross(along.xyw, inward.xyw);
float area = dot(edgeStart.xyw, normal);
frontFacing = int(area * osg_ff_RasterPass[1].y > 0.0);
vec3 gradient = edgeStart.z * normal + along.z * cross(inward.xyw, edgeStart.xyw)
              + inward.z * cross(edgeStart.xyw, along.xyw);
vec2 slopes = abs(gradient.xy) * 2.0 / osg_ff_RasterPass[0].zw;
depthSlope = area != 0.0 ? max(slopes.x, slopes.y) / abs(area) : 0.0;
