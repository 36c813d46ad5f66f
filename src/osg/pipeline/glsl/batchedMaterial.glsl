// A batch may give each instance one material for both faces. The shininess is beside the ambient colour.
#pragma position SOURCE
#pragma output mat4 frontMaterialTerms
#pragma output mat4 backMaterialTerms
#pragma output vec2 shininess
#pragma code vertex vars
layout(location = 7) in vec4 osg_ff_InstanceAmbient;
layout(location = 8) in vec4 osg_ff_InstanceDiffuse;
layout(location = 9) in vec4 osg_ff_InstanceSpecular;
layout(location = 10) in vec4 osg_ff_InstanceEmission;
#pragma code vertex main
frontMaterialTerms = mat4(osg_ff_InstanceAmbient, osg_ff_InstanceDiffuse, osg_ff_InstanceSpecular, osg_ff_InstanceEmission);
backMaterialTerms = frontMaterialTerms;
shininess = osg_ff_InstanceAmbient.ww;
