#pragma position OUTPUT
#pragma input vec4 texCoord@
#pragma code vertex main
gl_TexCoord[@] = texCoord@;
