#pragma position MATERIAL 0.04
#pragma input vec4 surfaceColor
#pragma input vec3 surfaceSpecular
#pragma input vec3 ambientLight
#pragma input vec3 diffuseLight
#pragma input vec3 specularLight
#pragma output vec4 color
#pragma output vec4 secondaryColor
#pragma code fragment main
vec3 lit = surfaceColor.rgb * (ambientLight + diffuseLight) + surfaceSpecular * specularLight;
color = vec4(clamp(mix(surfaceColor.rgb, lit, surfaceColor.a), 0.0, 1.0), 1.0);
secondaryColor = vec4(0.0);
