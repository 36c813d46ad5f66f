// The defaults stand in where a slot has no mode for shadows or bumps.
#pragma position COLOR_SUM
#pragma input vec4 color
#pragma input vec3 worldNormal
#pragma input vec3 bump = vec3(0.0)
#pragma input float sunshine = 1.0
#pragma output vec4 color
#pragma code fragment main
vec3 normal = normalize(normalize(worldNormal) - bump);
vec3 fromSkyAndGround = mix(vec3(0.22, 0.19, 0.14), vec3(0.30, 0.43, 0.68), 0.5 + 0.5 * normal.z);
color.rgb *= fromSkyAndGround + sunshine * max(dot(normal, sunDirection), 0.0) * sunColor;
