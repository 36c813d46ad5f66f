// Providing the position and the normal here moves the built-in lights to the fragment stage.
#pragma position SOURCE
#pragma input vec2 screenCoord
#pragma output vec4 surfaceColor
#pragma output vec3 surfaceSpecular
#pragma output vec3 eyeNormal
#pragma output vec4 eyePosition
#pragma output vec2 shininess
#pragma output float fogDistance
#pragma code fragment vars
uniform sampler2D osg_GBuffer[4];
uniform mat4 osg_ProjectionMatrix;
#pragma code fragment main
eyePosition = texture(osg_GBuffer[2], screenCoord);
surfaceColor = texture(osg_GBuffer[0], screenCoord);
surfaceSpecular = texture(osg_GBuffer[3], screenCoord).rgb;
vec4 normal = texture(osg_GBuffer[1], screenCoord);
if (eyePosition.w == 0.0) discard;
eyeNormal = normal.xyz;
shininess = normal.ww;
fogDistance = -eyePosition.z;
vec4 projected = osg_ProjectionMatrix * eyePosition;
gl_FragDepth = 0.5 + 0.5 * projected.z / projected.w;
