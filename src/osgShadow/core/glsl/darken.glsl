// Follows the textures and the effects that make a colour of their own, and comes before highlights and fog.
#pragma position COLOR_SUM -0.001
#pragma input vec4 color
#pragma input vec3 shadowTint
#pragma output vec4 color
#pragma code fragment main
color.rgb *= shadowTint;
