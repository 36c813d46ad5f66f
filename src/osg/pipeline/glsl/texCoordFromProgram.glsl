#pragma position SOURCE
#pragma output vec4 texCoord@
#pragma code fragment main
texCoord@ = gl_TexCoord[@];
