// The border's red is its depth. The function has a bit for each outcome that passes: less, equal, greater.
#pragma position TEXTURE -0.012
#pragma input float shadowTest@
#pragma input vec3 lookup@
#pragma input float borderShare@
#pragma output float shadowTest@
#pragma code fragment vars
uniform vec4 osg_ff_Border@[3];
#pragma code fragment main
float reference = clamp(lookup@.z, 0.0, 1.0), depth = osg_ff_Border@[0].r;
int outcome = reference < depth ? 1 : reference > depth ? 4 : 2;
shadowTest@ = mix(shadowTest@, float((int(osg_ff_Border@[2].w) & outcome) != 0), borderShare@);
