#pragma position OUTPUT
#pragma input vec4 eyePosition
#pragma code vertex vars
uniform vec4 osg_ff_ClipPlanes[6];
#pragma code vertex main
gl_ClipDistance[@] = dot(osg_ff_ClipPlanes[@], eyePosition);
