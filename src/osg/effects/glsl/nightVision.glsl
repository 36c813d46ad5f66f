#pragma input vec4 color
#pragma output vec4 color
#pragma code fragment vars
uniform float osg_NightVisionGain;
uniform float osg_SimulationTime;
#pragma code fragment main
uvec3 cell = uvec3(gl_FragCoord.xy, fract(osg_SimulationTime) * 60.0);
uint noise = cell.x * 73856093u ^ cell.y * 19349663u ^ cell.z * 83492791u;
noise = (noise ^ noise >> 15) * 2654435761u;
float grain = float(noise >> 24) / 255.0 - 0.5;
// The tube saturates softly.
float glow = 1.0 - exp(-osg_NightVisionGain * dot(color.rgb, vec3(0.299, 0.587, 0.114)));
color.rgb = clamp(glow + 0.12 * grain, 0.0, 1.0) * vec3(0.25, 1.0, 0.3);
