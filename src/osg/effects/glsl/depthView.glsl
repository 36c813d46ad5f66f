#pragma input vec4 eyePosition
#pragma code fragment vars
uniform vec2 osg_DepthRange;
#pragma code fragment main
float depth = -eyePosition.z / eyePosition.w;
gl_FragColor = vec4(vec3((osg_DepthRange.y - depth) / (osg_DepthRange.y - osg_DepthRange.x)), 1.0);
