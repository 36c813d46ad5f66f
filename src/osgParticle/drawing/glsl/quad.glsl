// An instance is one particle, and its four vertices are the corners. Its size comes in the position's w.
// QuadFrame.h has the same sums for the CPU.
// The position is after the built-in sources of all eight texture units.
#pragma position SOURCE 0.008
#pragma input vec4 objectPosition
#pragma output vec4 objectPosition
#pragma output vec4 texCoord0
#pragma output vec4 texCoord@
#pragma code vertex vars
layout(location = 13) in vec3 osgParticle_Angles;
layout(location = 14) in vec4 osgParticle_Tile;
uniform mat3 osgParticle_ToObject;
uniform vec3 osgParticle_Sides[2];
#pragma code vertex main
vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
vec3 offset = osgParticle_Sides[0] * (corner.x * 2.0 - 1.0) + osgParticle_Sides[1] * (corner.y * 2.0 - 1.0);
vec3 c = cos(osgParticle_Angles);
vec3 s = sin(osgParticle_Angles);
offset.yz = mat2(c.x, s.x, -s.x, c.x) * offset.yz;
offset.zx = mat2(c.y, s.y, -s.y, c.y) * offset.zx;
offset.xy = mat2(c.z, s.z, -s.z, c.z) * offset.xy;
objectPosition = vec4(objectPosition.xyz + osgParticle_ToObject * offset * objectPosition.w, 1.0);
texCoord0 = vec4(osgParticle_Tile.xy + corner * osgParticle_Tile.zw, 0.0, 1.0);
texCoord@ = texCoord0;
