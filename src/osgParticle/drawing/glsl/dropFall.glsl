// A vertex is a drop's place in the unit cube, which it leaves at the bottom to come back at the top.
// The uniform holds how far the drops have fallen, how far in the last frame, and their size.
#pragma position SOURCE 0.001
#pragma input vec4 objectPosition
#pragma output vec4 objectPosition
#pragma code vertex vars
uniform vec3 osgParticle_Drop;
#pragma code vertex main
objectPosition.z = fract(objectPosition.z - osgParticle_Drop.x);
