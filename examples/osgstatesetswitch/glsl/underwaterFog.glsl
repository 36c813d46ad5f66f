// Water takes red out first. Alpha tells the surface how deep the water is, in units of 8 metres.
#pragma position FOG
#pragma input vec4 color
#pragma input vec3 worldPosition
#pragma output vec4 color
#pragma code fragment vars
uniform vec3 deepWater;
uniform float waveHeight;
#pragma code fragment main
if (worldPosition.z > 0.3 + waveHeight) discard;
float depth = max(-worldPosition.z, 0.0);
vec3 clearness = exp(-depth * vec3(0.85, 0.24, 0.21)) * (1.0 - smoothstep(8.0, 17.0, depth));
color = vec4(mix(toLight(deepWater), color.rgb, clearness), depth / 8.0);
