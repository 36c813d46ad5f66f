#pragma position TEXTURE -0.02
#pragma input vec3 lookup@
#pragma output float shadowTest@
#pragma code fragment vars
uniform sampler2DRectShadow osg_ff_Sampler@;
#pragma code fragment main
shadowTest@ = texture(osg_ff_Sampler@, lookup@);
