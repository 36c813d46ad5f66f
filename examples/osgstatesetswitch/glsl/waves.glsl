// The swell moves the vertices; the ripples only tilt the surface.
#pragma position SOURCE 0.01
#pragma input vec4 objectPosition
#pragma input vec3 worldPosition
#pragma output vec4 objectPosition
#pragma output vec2 waveSlope
#pragma code vertex vars
uniform float osg_SimulationTime;
uniform float waveHeight;
#pragma code vertex function
// The slope and the height of one train of waves, which moves as fast as it would in deep water.
vec3 swell(vec2 waveNumber)
{
    float phase = dot(waveNumber, objectPosition.xy) - sqrt(9.81 * length(waveNumber)) * osg_SimulationTime;
    return vec3(waveNumber * cos(phase), sin(phase));
}
#pragma code vertex main
vec3 sum = swell(vec2(0.05, 0.21)) + 0.6 * swell(vec2(-0.17, 0.26)) + 0.5 * swell(vec2(0.29, 0.2));
sum *= 0.25 * waveHeight * (1.0 - smoothstep(150.0, 220.0, length(objectPosition.xy)));
objectPosition.z += sum.z;
waveSlope = sum.xy;
#pragma code fragment vars
uniform float waveHeight;
#pragma code fragment main
vec2 place = worldPosition.xy * vec2(0.6, 1.0);
vec2 ripples = noiseAt(place + vec2(0.2, -0.9) * osg_SimulationTime, 7.0).zw +
               0.7 * noiseAt(place + vec2(-0.4, -0.3) * osg_SimulationTime, 2.3).zw;
waveSlope += (0.05 + 0.24 * waveHeight) * ripples;
