// Takes the place of the lit colour.
#pragma position TEXTURE -0.0112
#pragma input vec4 texel0 = vec4(1.0)
#pragma output vec4 color
#pragma output vec4 secondaryColor
#pragma code fragment main
color = vec4(texel0.rgb, 1.0);
secondaryColor = vec4(0.0);
