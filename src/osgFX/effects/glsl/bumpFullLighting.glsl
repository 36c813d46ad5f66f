// Takes the place of the lit colour. A point light counts as a direction from the world's origin.
// The two directions are in tangent space. Their w fades the light out where the smooth surface turns away from it.
#pragma position TEXTURE -0.0113
#pragma input vec4 eyePosition
#pragma input vec3 objectNormal
#pragma input mat4 modelViewMatrix
#pragma input mat3 tangentFrame
#pragma input vec3 bumpNormal
#pragma input vec3 bumpDiffuse
#pragma output vec4 bumpToLight
#pragma output vec4 bumpHalfway
#pragma output vec3 bumpAmbient
#pragma output vec4 bumpSpecular
#pragma output vec4 color
#pragma output vec4 secondaryColor
#pragma code vertex vars
in vec4 osg_Color;
uniform mat4 osg_ff_ViewMatrix;
uniform vec4 osg_ff_LightPosition@;
uniform vec4 osg_ff_Light@[6];
uniform vec4 osg_ff_Material[5];
#pragma code vertex function
vec3 osgFX_unit(vec3 v)
{
    return v / max(length(v), 1e-20);
}

vec4 osgFX_inFrame(vec3 direction, mat3 frame, vec3 normal)
{
    return clamp(vec4(direction * frame, 4.0 * dot(normal, direction)), vec4(-1.0, -1.0, -1.0, 0.0), vec4(1.0));
}
#pragma code vertex main
vec3 normal = osgFX_unit(mat3(modelViewMatrix) * objectNormal);
vec3 toLight = osgFX_unit(osg_ff_LightPosition@.xyz - osg_ff_LightPosition@.w * osg_ff_ViewMatrix[3].xyz);
bumpToLight = osgFX_inFrame(toLight, tangentFrame, normal);
bumpHalfway = osgFX_inFrame(osgFX_unit(toLight - osgFX_unit(eyePosition.xyz)), tangentFrame, normal);

// Ambient green stands in for blue, as it does in OpenSceneGraph.
int tracking = int(osg_ff_Material[4].z);
bumpAmbient = (osg_ff_Light@[0] * ((tracking & 1) != 0 ? osg_Color : osg_ff_Material[0])).rgg;
bumpSpecular = vec4((osg_ff_Light@[2] * ((tracking & 4) != 0 ? osg_Color : osg_ff_Material[2])).rgb, osg_ff_Material[4].x);
#pragma code fragment main
float diffuse = bumpToLight.w * clamp(dot(bumpNormal, bumpToLight.xyz), 0.0, 1.0);
float specular = bumpHalfway.w * pow(clamp(dot(bumpNormal, bumpHalfway.xyz), 1e-20, 1.0), bumpSpecular.w);
color = vec4(clamp(bumpDiffuse * (bumpAmbient + diffuse) + specular * bumpSpecular.rgb, 0.0, 1.0), 1.0);
secondaryColor = vec4(0.0);
