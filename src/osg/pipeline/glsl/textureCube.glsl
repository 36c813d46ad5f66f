// A direction is neither divided by q nor clamped.
#pragma position TEXTURE -0.02
#pragma input vec4 texCoord@
#pragma input int textureQuirks@ = int(osg_ff_Texture@[1].x)
#pragma output vec4 texel@
#pragma code fragment vars
uniform vec4 osg_ff_Texture@[2];
uniform samplerCube osg_ff_Sampler@;
#pragma code fragment main
texel@ = (textureQuirks@ & 8) == 0 ? texture(osg_ff_Sampler@, texCoord@.stp)
       : texture(osg_ff_Sampler@, texCoord@.stp, log2(osg_ff_Texture@[0].w));
