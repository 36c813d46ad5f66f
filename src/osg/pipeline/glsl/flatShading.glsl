// Declaring the colours flat is all that it takes.
#pragma position MATERIAL 0.03
#pragma input flat vec4 color
#pragma input flat vec4 secondaryColor
#pragma input flat vec4 backColor = vec4(0.0)
#pragma input flat vec4 backSecondaryColor = vec4(0.0)
#pragma output vec4 color
