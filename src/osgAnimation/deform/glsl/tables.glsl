// Tables are textures whose rows are 2048 texels long, the width that every context promises.
#pragma code vertex function
vec4 osg_fetch@(highp sampler2D table, int index) { return texelFetch(table, ivec2(index & 2047, index >> 11), 0); }
