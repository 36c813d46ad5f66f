// Several colour layers are added up, where the texture units would multiply them.
#pragma position TEXTURE 0.011
#pragma input vec4 color
#pragma input vec4 primaryColor
#pragma input vec4 terrainColorSum
#pragma output vec4 color
#pragma code fragment main
color = primaryColor * terrainColorSum;
