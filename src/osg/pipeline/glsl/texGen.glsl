// For each coordinate: 0 not generated, 1 object linear, 2 eye linear, 3 sphere map, 4 normal map, 5 reflection map.
// The uniform holds the plane of each.
#pragma position TEXGEN
#pragma input vec4 texCoord@
#pragma input vec4 objectPosition
#pragma input vec4 eyePosition
#pragma input vec3 eyeNormal
#pragma input ivec4 texGenModes@
#pragma output vec4 texCoord@
#pragma code vertex vars
uniform vec4 osg_ff_TexGen@[4];
#pragma code vertex function
float osg_generate(int mode, int axis, vec4 plane, float given)
{
    if (mode == 0) return given;
    if (mode == 1) return dot(plane, objectPosition);
    if (mode == 2) return dot(plane, eyePosition);
    if (mode == 4) return vec4(eyeNormal, 0.0)[axis];
    vec4 reflection = vec4(reflect(normalize(eyePosition.xyz), eyeNormal), 0.0);
    return mode == 5 ? reflection[axis] : 0.5 + 0.5 * reflection[axis] / length(reflection.xyz + vec3(0.0, 0.0, 1.0));
}
#pragma code vertex main
texCoord@ = vec4(osg_generate(texGenModes@.s, 0, osg_ff_TexGen@[0], texCoord@.s),
                 osg_generate(texGenModes@.t, 1, osg_ff_TexGen@[1], texCoord@.t),
                 osg_generate(texGenModes@.p, 2, osg_ff_TexGen@[2], texCoord@.p),
                 osg_generate(texGenModes@.q, 3, osg_ff_TexGen@[3], texCoord@.q));
