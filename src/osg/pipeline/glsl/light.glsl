// lightKind: 0 off, else 1 plus 2 if it has a position plus 4 if it has a cone.
// The uniform holds ambient; diffuse; specular; position and kind; cone axis and cosine; attenuation and exponent.
#pragma position LIGHT
#pragma input vec4 eyePosition
#pragma input vec3 eyeNormal
#pragma input int lightKind@ = (int(osg_ff_Switches.x) & 1 << @) != 0 ? int(osg_ff_Light@[3].w) : 0
#pragma input int localViewer = int(osg_ff_LightModel[1].x)
#pragma input vec2 shininess = osg_ff_Material[4].xy
#pragma input vec3 ambientLight
#pragma input vec3 diffuseLight
#pragma input vec3 specularLight
#pragma input vec3 backDiffuseLight
#pragma input vec3 backSpecularLight
#pragma output vec3 ambientLight
#pragma output vec3 diffuseLight
#pragma output vec3 specularLight
#pragma output vec3 backDiffuseLight
#pragma output vec3 backSpecularLight
#pragma code any vars
uniform vec4 osg_ff_Light@[6];
uniform vec4 osg_ff_LightModel[2];
uniform vec4 osg_ff_Material[5];
uniform vec4 osg_ff_Switches;
#pragma code any function
// OpenGL takes 0 to the power 0 as 1; GLSL leaves it undefined.
float osg_power(float base, float exponent)
{
    return exponent == 0.0 ? 1.0 : base > 0.0 ? pow(base, exponent) : 0.0;
}

vec3 osg_unit(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-30));
}
#pragma code any main
if (lightKind@ != 0)
{
    vec3 toLight = osg_ff_Light@[3].xyz;
    float strength = 1.0;
    if ((lightKind@ & 2) != 0)
    {
        toLight -= eyePosition.xyz / eyePosition.w;
        float range = length(toLight);
        toLight = osg_unit(toLight);
        strength /= dot(osg_ff_Light@[5].xyz, vec3(1.0, range, range * range));
    }
    if ((lightKind@ & 4) != 0)
    {
        float alignment = -dot(toLight, osg_ff_Light@[4].xyz);
        strength *= alignment >= osg_ff_Light@[4].w ? osg_power(alignment, osg_ff_Light@[5].w) : 0.0;
    }
    vec3 toEye = localViewer != 0 ? -osg_unit(eyePosition.xyz) : vec3(0.0, 0.0, 1.0);
    float facing = dot(eyeNormal, toLight);
    float highlight = dot(eyeNormal, osg_unit(toLight + toEye));

    ambientLight += strength * osg_ff_Light@[0].rgb;
    diffuseLight += strength * max(facing, 0.0) * osg_ff_Light@[1].rgb;
    backDiffuseLight += strength * max(-facing, 0.0) * osg_ff_Light@[1].rgb;
    if (facing > 0.0) specularLight += strength * osg_power(highlight, shininess.x) * osg_ff_Light@[2].rgb;
    if (facing < 0.0) backSpecularLight += strength * osg_power(-highlight, shininess.y) * osg_ff_Light@[2].rgb;
}
