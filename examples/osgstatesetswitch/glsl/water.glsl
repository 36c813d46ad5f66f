// Mixes the pictures of the two other cameras, which line up with this one's on the screen.
#pragma position TEXTURE 0.03
#pragma input vec4 clipPosition
#pragma input vec3 worldPosition
#pragma input vec3 viewRay
#pragma input vec2 waveSlope
#pragma input float sunshine
#pragma output vec4 color
#pragma code fragment vars
uniform sampler2D reflectionMap;
uniform sampler2D underwaterMap;
uniform float waveHeight;
#pragma code fragment main
vec2 onScreen = 0.5 + 0.5 * clipPosition.xy / clipPosition.w;
vec3 view = normalize(viewRay), normal = normalize(vec3(-waveSlope, 1.0));

// Bending fades out at the shore, where it would fetch dry land.
float depth = 8.0 * texture(underwaterMap, onScreen).a;
vec2 bend = waveSlope * smoothstep(0.0, 1.5, depth) * 60.0 / (60.0 + length(viewRay));
vec3 below = toLight(texture(underwaterMap, onScreen + 0.12 * bend).rgb);
vec3 above = toLight(texture(reflectionMap, onScreen + vec2(0.25, 0.9) * bend).rgb);

// Schlick's approximation of Fresnel's reflectance.
float mirror = 0.03 + 0.85 * pow(1.0 - clamp(-dot(view, normal), 0.0, 1.0), 5.0);
float glint = pow(max(dot(reflect(view, normal), sunDirection), 0.0), 500.0);
vec3 light = mix(below, above, mirror * smoothstep(0.0, 0.25, depth)) + 3.0 * glint * sunshine * sunColor;

vec4 froth = noiseAt(worldPosition.xy, 1.8);
float surge = 0.5 + 0.5 * sin(9.0 * depth + 1.3 * osg_SimulationTime + 7.0 * froth.y);
float surf = (1.0 - smoothstep(0.0, 0.45 + waveHeight, depth)) * (0.45 + 0.55 * surge);
float whitecaps = 0.75 * smoothstep(0.1, 0.45, -waveSlope.y);
float foam = smoothstep(0.0, 0.3, max(surf, whitecaps) - froth.x);
color = vec4(mix(light, vec3(0.3, 0.4, 0.55) + 0.45 * sunshine * sunColor, 0.85 * foam), 1.0);
