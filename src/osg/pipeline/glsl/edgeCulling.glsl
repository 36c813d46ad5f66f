// Moves the edges of culled faces out of view. Like the other changes to an edge, it follows every user's mode.
#pragma position OUTPUT 1002
#pragma input vec4 clipPosition
#pragma input int frontFacing
#pragma output vec4 clipPosition
#pragma code vertex vars
uniform vec4 osg_ff_RasterPass[2];
#pragma code vertex main
if ((int(osg_ff_RasterPass[1].x) & (frontFacing != 0 ? 1 : 2)) == 0) clipPosition = vec4(1e5, 1e5, 0.0, 1.0);
