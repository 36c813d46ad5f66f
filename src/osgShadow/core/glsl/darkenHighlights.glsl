#pragma position COLOR_SUM -0.001
#pragma input vec4 secondaryColor
#pragma input float lightVisibility = 1.0
#pragma output vec4 secondaryColor
#pragma code fragment main
secondaryColor.rgb *= lightVisibility;
