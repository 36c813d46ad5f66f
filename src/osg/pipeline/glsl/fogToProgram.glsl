#pragma position OUTPUT
#pragma input float fogDistance
#pragma code vertex main
gl_FogFragCoord = abs(fogDistance);
