// For ES, which may lack clip distances, and for programs with a geometry stage.
#pragma position OUTPUT -0.01
#pragma input vec4 eyePosition
#pragma code fragment vars
uniform vec4 osg_ff_ClipPlanes[6];
#pragma code fragment main
if (dot(osg_ff_ClipPlanes[@], eyePosition) < 0.0) discard;
