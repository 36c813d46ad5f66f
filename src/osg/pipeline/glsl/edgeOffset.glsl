// A unit is the least step in depth that survives float arithmetic on its way to a 24-bit buffer.
#pragma position OUTPUT 1000
#pragma input vec4 clipPosition
#pragma input float depthSlope
#pragma output vec4 clipPosition
#pragma code vertex vars
uniform vec4 osg_ff_RasterPass[2];
#pragma code vertex main
clipPosition.z += dot(osg_ff_RasterPass[1].zw, vec2(depthSlope, exp2(-22.0))) * clipPosition.w;
