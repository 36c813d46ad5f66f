#pragma input vec4 color
#pragma input vec3 eyeNormal
#pragma output vec4 color
#pragma code fragment vars
uniform float osg_Temperature;
#pragma code fragment main
// Surfaces give off less heat at grazing angles, which is what shows their shape.
float facing = abs(eyeNormal.z) / max(length(eyeNormal), 1e-20);
float heat = osg_Temperature * (0.7 + 0.2 * facing) + 0.15 * dot(color.rgb, vec3(0.299, 0.587, 0.114));
vec3 cool = mix(vec3(0.0, 0.0, 0.15), vec3(0.6, 0.0, 0.6), smoothstep(0.0, 0.35, heat));
vec3 warm = mix(cool, vec3(1.0, 0.45, 0.0), smoothstep(0.3, 0.7, heat));
color.rgb = mix(warm, vec3(1.0, 1.0, 0.8), smoothstep(0.65, 1.0, heat));
