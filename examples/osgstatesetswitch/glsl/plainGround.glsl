// The terrain's average colours, for each vertex: enough for a rough sea.
#pragma position TEXTURE
#pragma input vec3 worldPosition
#pragma output vec4 color
#pragma code vertex main
color = vec4(mix(vec3(0.58, 0.48, 0.32), vec3(0.15, 0.17, 0.06), smoothstep(1.0, 3.0, worldPosition.z)), 1.0);
