#pragma position COLOR_SUM
#pragma input vec4 color
#pragma input vec4 secondaryColor
#pragma output vec4 color
#pragma code fragment main
color.rgb = min(color.rgb + secondaryColor.rgb, max(color.rgb, 1.0));
