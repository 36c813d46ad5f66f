#pragma position FOG
#pragma input vec4 color
#pragma input vec3 viewRay
#pragma output vec4 color
#pragma code fragment main
float clearness = exp(-pow(length(viewRay) / 3400.0, 1.6));
color.rgb = mix(skyColor(normalize(vec3(viewRay.xy, 1e-3))), color.rgb, clearness);
