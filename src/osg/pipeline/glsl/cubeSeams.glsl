// ES always filters across the edges of a cube map; OpenGL only on request. This keeps the look-up within one face.
#pragma position TEXTURE -0.025
#pragma input vec4 texCoord@
#pragma output vec3 cubeDirection@
#pragma code fragment vars
uniform samplerCube osg_ff_Sampler@;
#pragma code fragment main
vec3 extent = abs(texCoord@.stp);
float major = max(extent.x, max(extent.y, extent.z));
float limit = major * (1.0 - 1.0 / float(textureSize(osg_ff_Sampler@, 0).x));
bvec3 isMajor = equal(ivec3(extent.x == major ? 0 : extent.y == major ? 1 : 2), ivec3(0, 1, 2));
cubeDirection@ = mix(clamp(texCoord@.stp, -limit, limit), texCoord@.stp, isMajor);
