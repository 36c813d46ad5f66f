// In world space. The light's w counts in the lengths, and the normal keeps the model's scale.
#pragma position TEXMAT 0.01
#pragma input vec4 eyePosition
#pragma input vec3 objectNormal
#pragma input mat4 modelViewMatrix
#pragma output vec4 texCoord0
#pragma code vertex vars
uniform mat4 osg_ff_ViewMatrixInverse;
uniform vec4 osg_ff_LightPosition@;
#pragma code vertex main
mat3 toWorld = mat3(osg_ff_ViewMatrixInverse);
vec4 light = osg_ff_ViewMatrixInverse * osg_ff_LightPosition@;
vec3 normal = toWorld * (mat3(modelViewMatrix) * objectNormal);
vec4 halfway = vec4(normalize(toWorld * -eyePosition.xyz), 0.0) + light / max(length(light), 1e-20);
halfway /= max(length(halfway), 1e-20);
texCoord0 = vec4(max(vec2(dot(halfway.xyz, normal), dot(light.xyz, normal)), 0.0), 0.0, 1.0);
