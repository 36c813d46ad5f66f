// Several colour layers are averaged, where the texture units would multiply them.
#pragma position TEXTURE 0.011
#pragma input vec4 color
#pragma input vec4 primaryColor
#pragma input vec4 terrainColorSum
#pragma input float terrainWeightSum
#pragma output vec4 color
#pragma code fragment main
color = terrainWeightSum > 0.0 ? primaryColor * terrainColorSum / terrainWeightSum : primaryColor;
