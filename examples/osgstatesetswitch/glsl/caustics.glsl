// The waves focus the sun into a drifting net on the sea bed.
#pragma position TEXTURE 0.03
#pragma input vec3 worldPosition
#pragma input float sunshine
#pragma output float sunshine
#pragma code fragment main
vec2 drift = vec2(0.35, 0.2) * osg_SimulationTime;
float gap = abs(noiseAt(worldPosition.xy + drift, 3.2).x - noiseAt(worldPosition.xy - drift, 3.9).y);
sunshine *= 0.8 + 1.1 * exp(-22.0 * gap) * smoothstep(0.0, 1.0, -worldPosition.z);
