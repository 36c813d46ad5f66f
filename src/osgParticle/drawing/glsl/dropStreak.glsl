// Stretches a drop back to where the eye saw it a frame ago, and thins its colour over that length.
// Texture coordinate 0 is the corner: across the streak, then along it.
#pragma position TRANSFORM 0.001
#pragma input vec4 objectPosition
#pragma input vec4 eyePosition
#pragma output vec4 eyePosition
#pragma output vec2 dropCorner
#pragma output float dropAlpha
#pragma code vertex vars
in vec4 osg_MultiTexCoord0;
uniform vec3 osgParticle_Drop;
uniform mat4 osgParticle_PreviousModelView;
#pragma code vertex main
vec3 before = (osgParticle_PreviousModelView * (objectPosition + vec4(0.0, 0.0, osgParticle_Drop.y, 0.0))).xyz;
vec3 trail = before - eyePosition.xyz;
float moved = length(trail.xy);
vec2 along = moved > 0.0 ? trail.xy / moved : vec2(0.0, 1.0);
dropCorner = osg_MultiTexCoord0.xy;
eyePosition.xyz += trail * dropCorner.y;
eyePosition.xy += (vec2(along.y, -along.x) * (dropCorner.x - 0.5) + along * (dropCorner.y - 0.5)) * osgParticle_Drop.z;
dropAlpha = osgParticle_Drop.z / max(osgParticle_Drop.z + moved, 1e-9);
if (dropCorner.x != 0.5) dropAlpha = mix(0.05, 1.0, dropAlpha);
