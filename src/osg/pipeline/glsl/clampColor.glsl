#pragma position MATERIAL 0.01
#pragma input vec4 color
#pragma input vec4 secondaryColor
#pragma input vec4 backColor = vec4(0.0)
#pragma input vec4 backSecondaryColor = vec4(0.0)
#pragma output vec4 color
#pragma output vec4 secondaryColor
#pragma output vec4 backColor
#pragma output vec4 backSecondaryColor
#pragma code any main
color = clamp(color, 0.0, 1.0);
secondaryColor = clamp(secondaryColor, 0.0, 1.0);
backColor = clamp(backColor, 0.0, 1.0);
backSecondaryColor = clamp(backSecondaryColor, 0.0, 1.0);
