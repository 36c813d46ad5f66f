// Starts the sums that each light adds to. They leave the material's colours out, so that other modes can change the
// light alone. The uniform holds the ambient light; then local viewer, separate specular and two-sided.
#pragma position LIGHT -0.01
#pragma output vec3 ambientLight
#pragma output vec3 diffuseLight
#pragma output vec3 specularLight
#pragma output vec3 backDiffuseLight
#pragma output vec3 backSpecularLight
#pragma code any vars
uniform vec4 osg_ff_LightModel[2];
#pragma code any main
ambientLight = osg_ff_LightModel[0].rgb;
diffuseLight = specularLight = backDiffuseLight = backSpecularLight = vec3(0.0);
