// Follows the environment of unit @, unless ClampColor has turned that off.
#pragma position TEXTURE 0.0005
#pragma input vec4 color
#pragma output vec4 color
#pragma code fragment main
color = clamp(color, 0.0, 1.0);
