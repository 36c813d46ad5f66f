// texCoord0 counts window bays and storeys, or planks. Its z is the Pattern of Mesh.h.
#pragma position TEXTURE
#pragma input vec3 worldPosition
#pragma input vec3 worldNormal
#pragma input vec4 texCoord0
#pragma input vec4 color
#pragma output vec4 color
#pragma code fragment function
// 1 inside a rectangle about the origin, with edges a pixel wide.
float rectangle(vec2 place, vec2 halfSize, vec2 pixel)
{
    vec2 inside = clamp((halfSize - abs(place)) / pixel + 0.5, 0.0, 1.0);
    return inside.x * inside.y;
}

// From 0 to 1 and back in each unit, and an even 0.5 where that is too fine to see.
float stripes(float place)
{
    return 0.5 + 0.5 * cos(6.2832 * place) * (1.0 - smoothstep(0.2, 0.5, fwidth(place)));
}
#pragma code fragment main
int pattern = int(texCoord0.z + 0.5);
vec2 inBay = fract(texCoord0.xy) - vec2(0.5, 0.52), pixel = fwidth(texCoord0.xy) + 1e-5;
float courses = stripes(worldPosition.z * 4.0), planks = stripes(texCoord0.y * 2.0);
float stain = solidNoiseAt(worldPosition, normalize(worldNormal), 1.6).x;

if (pattern == 1)
{
    color.rgb = mix(color.rgb, vec3(0.04, 0.16, 0.17), rectangle(inBay, vec2(0.27, 0.22), pixel));
    color.rgb = mix(color.rgb, vec3(0.012, 0.016, 0.025), rectangle(inBay, vec2(0.14, 0.22), pixel));
}
if (pattern == 2) color.rgb *= (0.75 + 0.4 * courses) * (0.5 + stain);
if (pattern == 3) color.rgb *= 0.6 + 0.6 * planks;
color.rgb *= 0.82 + 0.3 * stain;
