// colorTracking has a bit for each term that follows the vertex colour: ambient, diffuse, specular, emission.
// Each uniform holds those four terms; the front one then has both shininesses and the tracking bits.
#pragma position MATERIAL
#pragma input vec4 color
#pragma input vec4 secondaryColor
#pragma input vec3 ambientLight
#pragma input vec3 diffuseLight
#pragma input vec3 specularLight
#pragma input vec3 backDiffuseLight
#pragma input vec3 backSpecularLight
#pragma input mat4 frontMaterialTerms = mat4(osg_ff_Material[0], osg_ff_Material[1], osg_ff_Material[2], osg_ff_Material[3])
#pragma input mat4 backMaterialTerms = mat4(osg_ff_BackMaterial[0], osg_ff_BackMaterial[1], osg_ff_BackMaterial[2], osg_ff_BackMaterial[3])
#pragma input int colorTracking = int(osg_ff_Material[4].z)
#pragma input int separateSpecular = int(osg_ff_LightModel[1].y)
#pragma output vec4 color
#pragma output vec4 secondaryColor
#pragma output vec4 backColor
#pragma output vec4 backSecondaryColor
#pragma code any vars
uniform vec4 osg_ff_Material[5];
uniform vec4 osg_ff_BackMaterial[5];
uniform vec4 osg_ff_LightModel[2];
#pragma code any function
vec4 osg_materialTerm(mat4 material, int term, vec4 vertexColor)
{
    return (colorTracking & 1 << term) != 0 ? vertexColor : material[term];
}

void osg_shade(mat4 material, vec4 vertexColor, vec3 diffuse, vec3 specular, out vec4 primary, out vec4 secondary)
{
    primary = osg_materialTerm(material, 1, vertexColor) * vec4(diffuse, 1.0);
    primary.rgb += osg_materialTerm(material, 0, vertexColor).rgb * ambientLight;
    primary.rgb += osg_materialTerm(material, 3, vertexColor).rgb;
    secondary = vec4(osg_materialTerm(material, 2, vertexColor).rgb * specular, 0.0);
    if (separateSpecular == 0)
    {
        primary += secondary;
        secondary = vec4(0.0);
    }
}
#pragma code any main
osg_shade(backMaterialTerms, color, backDiffuseLight, backSpecularLight, backColor, backSecondaryColor);
osg_shade(frontMaterialTerms, color, diffuseLight, specularLight, color, secondaryColor);
