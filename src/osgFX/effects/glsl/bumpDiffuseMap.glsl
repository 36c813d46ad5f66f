#pragma position TEXTURE -0.0115
#pragma input vec4 texel@ = vec4(1.0)
#pragma output vec3 bumpDiffuse
#pragma code fragment main
bumpDiffuse = texel@.rgb;
