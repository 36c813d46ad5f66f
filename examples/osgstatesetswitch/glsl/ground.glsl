// Sand, weed, grass and rock, by height and slope. Alone, this is the terrain's far shader.
#pragma position TEXTURE
#pragma input vec3 worldPosition
#pragma input vec3 worldNormal
#pragma output vec4 color
#pragma output float rockiness
#pragma output vec3 bump
#pragma code fragment main
vec3 normal = normalize(worldNormal);
float height = worldPosition.z;
vec4 broad = noiseAt(worldPosition.xy, 34.0);
vec4 fine = solidNoiseAt(worldPosition * vec3(1.0, 1.0, 2.2), normal, 9.0);

vec3 sand = vec3(0.74, 0.60, 0.40) * mix(1.0, 0.7, smoothstep(-0.6, 0.0, height) - smoothstep(0.2, 0.5, height));
float weed = smoothstep(0.52, 0.60, mix(broad.y, fine.x, 0.4)) * (1.0 - smoothstep(-3.5, -1.5, height));
sand = mix(sand, vec3(0.07, 0.11, 0.05), 0.85 * weed);
vec3 grass = mix(vec3(0.045, 0.10, 0.02), vec3(0.24, 0.20, 0.055), smoothstep(0.3, 0.7, mix(broad.x, fine.y, 0.4)));
vec3 rock = mix(vec3(0.12, 0.095, 0.08), vec3(0.40, 0.31, 0.22), smoothstep(0.3, 0.65, fine.x));
float layer = noiseAt(vec2(height + 9.0 * broad.x + 3.0 * fine.y, 0.1 * worldPosition.x), 3.0).x;
rock *= 0.55 + 0.65 * smoothstep(0.35, 0.5, layer);
rock *= mix(0.35, 1.0, smoothstep(0.2, 1.6, abs(height)));

rockiness = smoothstep(0.22, 0.30, 1.0 - normal.z + 0.35 * (fine.y - 0.5) + 0.0008 * height);
vec3 soil = mix(sand, grass, smoothstep(1.6, 2.3, height + 2.0 * (fine.x - 0.5)));
bump = 1.6 * rockiness * vec3(fine.z, 0.0, fine.w);
color = vec4(mix(soil, rock, rockiness), 1.0);
