#pragma position TEXTURE
#pragma input vec3 viewRay
#pragma output vec4 color
#pragma code fragment main
vec3 direction = normalize(viewRay);
float disc = smoothstep(0.9997, 0.9999, dot(direction, sunDirection));
color = vec4(skyColor(direction) + 10.0 * disc * sunColor, 1.0);
