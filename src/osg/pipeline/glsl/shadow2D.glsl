#pragma position TEXTURE -0.02
#pragma input vec3 lookup@
#pragma input vec3 lookupDx@
#pragma input vec3 lookupDy@
#pragma input int textureQuirks@ = int(osg_ff_Texture@[1].x)
#pragma output float shadowTest@
#pragma code fragment vars
uniform vec4 osg_ff_Texture@[2];
uniform sampler2DShadow osg_ff_Sampler@;
#pragma code fragment main
shadowTest@ = textureQuirks@ == 0 ? texture(osg_ff_Sampler@, lookup@)
       : textureGrad(osg_ff_Sampler@, lookup@, lookupDx@.xy, lookupDy@.xy);
