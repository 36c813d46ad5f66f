#pragma position SOURCE 0.002
#pragma input vec3 terrainPoint
#pragma input vec4 texCoord@ = vec4(0.0)
#pragma output vec4 texCoord@
#pragma code vertex vars
uniform mat4 terrainPlacement@;
#pragma code vertex main
texCoord@ = vec4((terrainPlacement@ * vec4(terrainPoint, 1.0)).xy, 0.0, 1.0);
