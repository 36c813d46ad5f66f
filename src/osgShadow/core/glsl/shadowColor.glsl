// The colour with every light off. Being among the writers of the colour, it sees that before the material does.
#pragma position MATERIAL -0.001
#pragma input vec4 color
#pragma input vec3 ambientLight
#pragma input vec3 lampAmbient
#pragma input int lightingEnabled = 0
#pragma input int colorTracking = int(osg_ff_Material[4].z)
#pragma output vec4 color
#pragma output vec3 shadowColor
#pragma code any vars
uniform vec4 osg_ff_Material[5];
#pragma code any main
vec3 ambient = lightingEnabled == 0 || (colorTracking & 1) != 0 ? color.rgb : osg_ff_Material[0].rgb;
vec3 emission = lightingEnabled == 0 ? vec3(0.0) : (colorTracking & 8) != 0 ? color.rgb : osg_ff_Material[3].rgb;
shadowColor = emission + ambient * (ambientLight - lampAmbient);
