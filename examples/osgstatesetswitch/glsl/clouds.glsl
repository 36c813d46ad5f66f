// One flat layer. A cloud is bright where there is less cloud between it and the sun.
#pragma position TEXTURE 0.01
#pragma input vec3 viewRay
#pragma input vec4 color
#pragma output vec4 color
#pragma code fragment function
float cloudAt(vec2 place)
{
    return 0.72 * noiseAt(place, 1000.0).x + 0.28 * noiseAt(place, 260.0).y;
}
#pragma code fragment main
vec3 direction = normalize(viewRay);
vec2 place = 1500.0 * direction.xy / (max(direction.z, 0.0) + 0.26) + vec2(9.0 * osg_SimulationTime, 900.0);
float thickness = cloudAt(place);
float lit = clamp(0.6 + 7.0 * (thickness - cloudAt(place + 130.0 * sunDirection.xy)), 0.0, 1.0);
float cover = smoothstep(0.52, 0.66, thickness) * smoothstep(0.0, 0.09, direction.z);
color.rgb = mix(color.rgb, mix(vec3(0.62, 0.68, 0.88), vec3(2.3, 1.95, 1.6), lit), cover);
