#pragma position SOURCE
#pragma output float fogCoord
#pragma code vertex vars
in float osg_FogCoord;
#pragma code vertex main
fogCoord = osg_FogCoord;
