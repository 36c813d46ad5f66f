#pragma position TEXTURE
#pragma input vec3 worldPosition
#pragma input vec3 worldNormal
#pragma input vec4 color
#pragma output vec4 color
#pragma output vec3 bump
#pragma code fragment main
vec4 grain = solidNoiseAt(worldPosition, normalize(worldNormal), 2.0);
float dryness = smoothstep(0.1, 0.9, worldPosition.z);
color.rgb *= (0.4 + 1.3 * grain.y) * mix(0.45, 1.0, dryness);
bump = 1.2 * vec3(grain.zw, grain.z);
