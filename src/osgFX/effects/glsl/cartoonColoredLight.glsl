// The brightness is the product of cartoonLight and the normal with a w of 1. A point light's w brings in the product
// of the normal and the eye in object space, which is minus that of the normal and the object's origin in eye space.
#pragma position MATERIAL
#pragma input mat4 modelViewMatrix
#pragma output vec4 cartoonLight
#pragma output vec4 cartoonColor
#pragma output int cartoonNormalizes
#pragma code vertex vars
in vec4 osg_Color;
uniform vec4 osg_ff_LightPosition@;
uniform vec4 osg_ff_Light@[6];
uniform vec4 osg_ff_Material[5];
#pragma code vertex main
vec4 light = osg_ff_LightPosition@ / max(length(osg_ff_LightPosition@), 1e-20);
cartoonLight = vec4(light.xyz - light.w * modelViewMatrix[3].xyz, light.w);
vec4 diffuse = (int(osg_ff_Material[4].z) & 2) != 0 ? osg_Color : osg_ff_Material[1];
cartoonColor = clamp(diffuse * osg_ff_Light@[1], 0.0, 1.0);
cartoonNormalizes = 0;
