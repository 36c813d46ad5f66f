// Where a unit samples. textureQuirks has a bit for each axis with GL_CLAMP, and 8 for a level-of-detail bias. With
// any of them the level comes from these gradients, which clamping would otherwise flatten.
// The uniform holds the coordinate's range and the gradient's scale; then quirks, format, shadow ambient and, on ES,
// how many mipmap levels a look-up reads.
#pragma position TEXTURE -0.02
#pragma input vec4 texCoord@
#pragma input int textureQuirks@ = int(osg_ff_Texture@[1].x)
#pragma output vec3 lookup@
#pragma output vec3 lookupDx@
#pragma output vec3 lookupDy@
#pragma code fragment vars
uniform vec4 osg_ff_Texture@[2];
#pragma code fragment main
lookup@ = texCoord@.stp / texCoord@.q;
lookupDx@ = dFdx(lookup@) * osg_ff_Texture@[0].w;
lookupDy@ = dFdy(lookup@) * osg_ff_Texture@[0].w;
bvec3 clamped = notEqual(ivec3(textureQuirks@) & ivec3(1, 2, 4), ivec3(0));
lookup@ = mix(lookup@, clamp(lookup@, vec3(0.0), osg_ff_Texture@[0].xyz), clamped);
