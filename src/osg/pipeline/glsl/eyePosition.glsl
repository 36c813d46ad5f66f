#pragma position TRANSFORM
#pragma input mat4 modelViewMatrix
#pragma input vec4 objectPosition
#pragma output vec4 eyePosition
#pragma code vertex main
eyePosition = modelViewMatrix * objectPosition;
