// textureFormat is as in texEnv.glsl.
#pragma position TEXTURE -0.01
#pragma input float shadowTest@
#pragma input int textureFormat@ = int(osg_ff_Texture@[1].y)
#pragma output vec4 texel@
#pragma code fragment vars
uniform vec4 osg_ff_Texture@[2];
#pragma code fragment main
float lit = mix(osg_ff_Texture@[1].z, 1.0, shadowTest@);
texel@ = vec4(vec3((textureFormat@ & 1) != 0 ? lit : 0.0), (textureFormat@ & 2) != 0 ? lit : 1.0);
