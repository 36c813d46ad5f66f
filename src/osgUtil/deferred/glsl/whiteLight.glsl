// Under this light the pipeline's colour is the surface's own: material times textures. The real lights are dropped.
#pragma output vec3 ambientLight
#pragma output vec3 diffuseLight
#pragma output vec3 specularLight
#pragma output vec3 backDiffuseLight
#pragma output vec3 backSpecularLight
#pragma code any main
ambientLight = specularLight = backSpecularLight = vec3(0.0);
diffuseLight = backDiffuseLight = vec3(1.0);
