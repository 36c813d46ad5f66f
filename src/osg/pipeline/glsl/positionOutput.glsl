#pragma position OUTPUT
#pragma input vec4 clipPosition
#pragma code vertex main
gl_Position = clipPosition;
