// This and texCoordFromProgram.glsl start the fragment stage of a Program that has none.
#pragma position SOURCE
#pragma output vec4 color
#pragma output vec4 secondaryColor
#pragma output float fogDistance
#pragma code fragment main
color = gl_Color;
secondaryColor = gl_SecondaryColor;
fogDistance = gl_FogFragCoord;
