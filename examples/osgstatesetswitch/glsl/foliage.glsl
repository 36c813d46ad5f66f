// Turns smooth lumps into crowns: clumps of leaves catch the light, and the outline is eaten away.
#pragma position TEXTURE
#pragma input vec3 worldPosition
#pragma input vec3 worldNormal
#pragma input vec3 viewRay
#pragma input vec4 color
#pragma output vec4 color
#pragma output vec3 bump
#pragma code fragment main
vec3 normal = normalize(worldNormal);
vec4 leaves = solidNoiseAt(worldPosition, normal, 1.1);
bool isGreen = color.g > color.r;
if (isGreen && abs(dot(normal, normalize(viewRay))) < 3.2 * (leaves.y - 0.38)) discard;
color.rgb *= (0.2 + 1.7 * leaves.x) * (0.85 + 0.35 * normal.z);
bump = 1.6 * vec3(leaves.zw, leaves.w);
