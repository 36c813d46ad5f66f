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
vec3 normal = normalize(worldNormal);
vec4 grain = solidNoiseAt(worldPosition, normal, 2.6);

// Rock splits into upright blocks along one contour of a noise.
float block = solidNoiseAt(worldPosition * vec3(1.0, 1.0, 0.45), normal, 4.0).x - 0.5;
float split = mix(0.45, 1.0, smoothstep(0.0, 0.02, abs(block))) * (block > 0.0 ? 1.15 : 0.8);
color.rgb *= mix(1.0, split, nearness * rockiness);
color.rgb *= 1.0 + nearness * mix(0.9, 1.6, rockiness) * (grain.y - 0.5);
bump += nearness * mix(0.2, 1.3, rockiness) * vec3(grain.zw, grain.z);
