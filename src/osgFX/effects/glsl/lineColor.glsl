// Comes after all lighting and texturing, which are then left out, and before fog.
#pragma position COLOR_SUM 0.01
#pragma output vec4 color
#pragma code fragment vars
uniform vec4 osgFX_LineColor;
#pragma code fragment main
color = vec4(osgFX_LineColor.rgb, 1.0);
