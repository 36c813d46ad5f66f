// Keeps the colour as it is before any texture.
#pragma position TEXTURE -0.01
#pragma input vec4 color
#pragma output vec4 color
#pragma output vec4 primaryColor
#pragma code fragment main
primaryColor = color;
