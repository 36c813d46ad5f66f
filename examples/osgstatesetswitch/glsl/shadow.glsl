// How much of the sun reaches the point.
#pragma position TEXTURE 0.02
#pragma input vec3 worldPosition
#pragma input vec3 worldNormal
#pragma output float sunshine
#pragma code fragment vars
uniform sampler2DShadow shadowMap;
uniform mat4 worldToShadowMap;
#pragma code fragment main
// Looking from a little above the surface keeps it from shading itself.
vec3 place = (worldToShadowMap * vec4(worldPosition + 0.4 * worldNormal + 0.3 * sunDirection, 1.0)).xyz;
vec3 reach = vec3(0.6, -0.6, 0.0) / float(textureSize(shadowMap, 0).x);
sunshine = 0.25 * (texture(shadowMap, place + reach.xxz) + texture(shadowMap, place + reach.xyz) +
                   texture(shadowMap, place + reach.yxz) + texture(shadowMap, place + reach.yyz));
if (any(greaterThan(abs(place - 0.5), vec3(0.499)))) sunshine = 1.0;
