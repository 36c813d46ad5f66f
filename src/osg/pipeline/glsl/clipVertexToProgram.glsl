#pragma position OUTPUT
#pragma input vec4 eyePosition
#pragma code vertex main
gl_ClipVertex = eyePosition;
