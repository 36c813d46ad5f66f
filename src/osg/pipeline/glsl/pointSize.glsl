// The uniform holds size, minimum and maximum; then the attenuation, and whether sprites start at the bottom.
#pragma position TRANSFORM
#pragma input vec4 eyePosition
#pragma output float pointSize
#pragma code vertex vars
uniform vec4 osg_ff_Point[2];
#pragma code vertex main
float range = abs(eyePosition.z);
pointSize = osg_ff_Point[0].x * inversesqrt(dot(osg_ff_Point[1].xyz, vec3(1.0, range, range * range)));
pointSize = clamp(pointSize, osg_ff_Point[0].y, osg_ff_Point[0].z);
