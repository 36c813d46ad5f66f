// Runs before the built-in transform, which then moves the swaying vertex.
#pragma position SOURCE 0.01
#pragma input vec4 objectPosition
#pragma output vec4 objectPosition
#pragma code vertex vars
uniform float osg_SimulationTime;
uniform float waveHeight;
#pragma code vertex main
float gust = sin(1.7 * osg_SimulationTime + dot(objectPosition.xyz, vec3(0.11, 0.07, 0.3)));
objectPosition.x += (0.06 + 0.15 * waveHeight) * gust;
