// Lifts the shared grid. Texture coordinate 0 arrives as the local x and y, and the cells in a unit of each.
#pragma position SOURCE 0.001
#pragma input vec4 objectPosition
#pragma input vec3 objectNormal
#pragma input vec4 texCoord0
#pragma output vec4 objectPosition
#pragma output vec3 objectNormal
#pragma output vec4 texCoord0
#pragma output vec3 terrainPoint
#pragma code vertex vars
uniform highp sampler2D terrainTexture;
uniform float terrainVerticalScale;
#pragma code vertex function
float osgTerrain_slope(ivec2 point, ivec2 axis, ivec2 last)
{
    ivec2 before = max(point - axis, ivec2(0)), after = min(point + axis, last);
    float rise = texelFetch(terrainTexture, after, 0).r - texelFetch(terrainTexture, before, 0).r;
    return rise * terrainVerticalScale / length(vec2(after - before));
}
#pragma code vertex main
ivec2 last = textureSize(terrainTexture, 0) - 1;
ivec2 point = ivec2(texCoord0.xy * vec2(last) + 0.5);
terrainPoint = vec3(texCoord0.xy, texelFetch(terrainTexture, point, 0).r);
vec2 slopes = vec2(osgTerrain_slope(point, ivec2(1, 0), last), osgTerrain_slope(point, ivec2(0, 1), last)) * texCoord0.zw;

vec3 up = objectNormal;
vec3 east = cross(vec3(0.0, 1.0, 0.0), up);
east /= max(length(east), 1e-6);
objectPosition.xyz += up * (terrainPoint.z * terrainVerticalScale);
objectNormal = normalize(up - slopes.x * east - slopes.y * cross(up, east));
texCoord0.zw = vec2(0.0, 1.0);
