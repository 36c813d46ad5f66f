// Notes the lights' share of the ambient sum, before any mode such as hemisphere lighting adds to it.
#pragma position LIGHT 0.02
#pragma input vec3 ambientLight = osg_ff_LightModel[0].rgb
#pragma output vec3 ambientLight
#pragma output vec3 lampAmbient
#pragma code any vars
uniform vec4 osg_ff_LightModel[2];
#pragma code any main
lampAmbient = ambientLight - osg_ff_LightModel[0].rgb;
