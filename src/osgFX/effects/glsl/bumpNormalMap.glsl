#pragma position TEXTURE -0.0115
#pragma input vec4 texel@ = vec4(0.5, 0.5, 1.0, 1.0)
#pragma output vec3 bumpNormal
#pragma code fragment main
bumpNormal = 2.0 * texel@.rgb - 1.0;
