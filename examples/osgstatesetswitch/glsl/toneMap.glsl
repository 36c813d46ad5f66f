#pragma input vec4 color
#pragma output vec4 color
#pragma code fragment main
color.rgb = toScreen(color.rgb);
