#pragma position TEXTURE -0.02
#pragma input vec3 lookup@
#pragma input vec3 lookupDx@
#pragma input vec3 lookupDy@
#pragma input int textureQuirks@ = int(osg_ff_Texture@[1].x)
#pragma output vec4 texel@
#pragma code fragment vars
uniform vec4 osg_ff_Texture@[2];
uniform sampler1D osg_ff_Sampler@;
#pragma code fragment main
texel@ = textureQuirks@ == 0 ? texture(osg_ff_Sampler@, lookup@.x)
       : textureGrad(osg_ff_Sampler@, lookup@.x, lookupDx@.x, lookupDy@.x);
