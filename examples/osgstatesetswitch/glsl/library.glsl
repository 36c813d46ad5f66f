// A mode with no values is always kept, and its position puts these functions before those who call them.
#pragma position SOURCE
#pragma code fragment vars
uniform sampler2D noiseMap;
uniform vec3 sunDirection;
uniform float osg_SimulationTime;
const vec3 sunColor = vec3(3.3, 2.65, 1.85);
#pragma code fragment function
// Two noises from 0 to 1, then the slope of the first from -1 to 1. Features are about `size` metres across.
vec4 noiseAt(vec2 place, float size)
{
    vec4 value = texture(noiseMap, place / (8.0 * size));
    return vec4(value.xy, 2.0 * value.zw - 1.0);
}

// For upright and rounded surfaces, down which a noise of x and y alone would run in streaks.
vec4 solidNoiseAt(vec3 place, vec3 normal, float size)
{
    vec3 weights = normal * normal;
    return weights.x * noiseAt(place.yz, size) + weights.y * noiseAt(place.xz, size) + weights.z * noiseAt(place.xy, size);
}

vec3 skyColor(vec3 direction)
{
    float height = max(direction.z, 0.0), towardsSun = 0.5 + 0.5 * dot(direction, sunDirection);
    vec3 horizon = mix(vec3(0.80, 0.88, 1.02), vec3(1.9, 1.45, 1.0), towardsSun * towardsSun);
    vec3 blue = mix(vec3(0.035, 0.15, 0.58), vec3(0.20, 0.52, 1.15), exp(-4.5 * height));
    return mix(blue, horizon, exp(-13.0 * height)) + 0.4 * sunColor * pow(towardsSun, 120.0);
}

// Between light and the screen's values, in which the water's two textures are also kept.
vec3 toScreen(vec3 light)
{
    return pow(1.0 - exp(-1.15 * max(light, 0.0)), vec3(1.0 / 1.9));
}

vec3 toLight(vec3 screen)
{
    return -log(1.0 - min(pow(screen, vec3(1.9)), 0.995)) / 1.15;
}
