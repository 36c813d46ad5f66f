// Makes the far shader the near one. The detail fades with distance, so no seam shows between tiles.
#pragma position TEXTURE 0.01
#pragma input vec3 worldPosition
#pragma input vec3 worldNormal
#pragma input vec3 viewRay
#pragma input float rockiness
#pragma input vec3 bump
#pragma input vec4 color
#pragma output vec4 color
#pragma output vec3 bump
#pragma code fragment main
float nearness = 1.0 - smoothstep(260.0, 350.0, length(viewRay));
vec4 grain = solidNoiseAt(worldPosition, normalize(worldNormal), 2.6);
color.rgb *= 1.0 + nearness * mix(0.9, 1.6, rockiness) * (grain.y - 0.5);
bump += nearness * mix(0.2, 1.3, rockiness) * vec3(grain.zw, grain.z);
