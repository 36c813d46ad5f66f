// The meshes are built in world coordinates. viewRay runs from the eye, or from its mirror image, to the point.
#pragma position TRANSFORM
#pragma input vec4 objectPosition
#pragma input vec3 objectNormal
#pragma input vec4 eyePosition
#pragma input mat4 modelViewMatrix
#pragma output vec3 worldPosition
#pragma output vec3 worldNormal
#pragma output vec3 viewRay
#pragma code vertex main
worldPosition = objectPosition.xyz;
worldNormal = objectNormal;
viewRay = eyePosition.xyz * mat3(modelViewMatrix);
