// normalScaling: 0 none, 1 GL_RESCALE_NORMAL, 2 GL_NORMALIZE.
#pragma position TRANSFORM
#pragma input mat4 modelViewMatrix
#pragma input vec3 objectNormal
#pragma input int normalScaling = int(osg_ff_Switches.y)
#pragma output vec3 eyeNormal
#pragma code vertex vars
uniform vec4 osg_ff_Switches;
#pragma code vertex main
// The inverse transpose is the matrix of cofactors over the determinant.
mat3 m = mat3(modelViewMatrix);
mat3 normalMatrix = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
float volume = dot(m[0], normalMatrix[0]);
normalMatrix = volume != 0.0 ? normalMatrix / volume : mat3(1.0);
eyeNormal = normalMatrix * objectNormal;
float size = normalScaling == 2 ? length(eyeNormal)
           : normalScaling == 1 ? length(normalMatrix[2]) : 1.0;
if (size > 0.0) eyeNormal /= size;
