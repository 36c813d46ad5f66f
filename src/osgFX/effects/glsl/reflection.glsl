// Where the line of sight goes on to after meeting the surface.
#pragma position TEXGEN
#pragma input vec4 eyePosition
#pragma input vec3 eyeNormal
#pragma output vec3 eyeReflection
#pragma code any main
eyeReflection = reflect(normalize(eyePosition.xyz), eyeNormal);
