#pragma position OUTPUT -0.01
#pragma input flat vec3 stippleRuler
#pragma code fragment vars
uniform vec4 osg_ff_Line;
#pragma code fragment main
float pixels = max(dot(stippleRuler, vec3(gl_FragCoord.xy, 1.0)), 0.0);
if ((int(osg_ff_Line.z) >> (int(pixels / osg_ff_Line.y) & 15) & 1) == 0) discard;
