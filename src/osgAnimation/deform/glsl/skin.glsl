// The fixed table starts with a texel for each vertex: the place and number of its weights, each a bone and a share.
// The moving table says whether positions and normals are to be posed. The three rows of each bone's matrix follow.
#pragma position SOURCE 0.002
#pragma input vec4 objectPosition
#pragma input vec3 objectNormal
#pragma output vec4 objectPosition
#pragma output vec3 objectNormal
#pragma code vertex vars
uniform highp sampler2D osg_SkinFixed;
uniform highp sampler2D osg_SkinMoving;
#pragma code vertex main
vec4 switches = osg_fetchSkin(osg_SkinMoving, 0);
if (switches.x > 0.0)
{
    ivec2 weights = ivec2(osg_fetchSkin(osg_SkinFixed, gl_VertexID).xy);
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < weights.y; ++i)
    {
        vec2 weight = osg_fetchSkin(osg_SkinFixed, weights.x + i).xy;
        int first = 1 + 3 * int(weight.x);
        rows += weight.y * mat3x4(osg_fetchSkin(osg_SkinMoving, first), osg_fetchSkin(osg_SkinMoving, first + 1),
                                  osg_fetchSkin(osg_SkinMoving, first + 2));
    }
    objectPosition.xyz = objectPosition * rows;
    if (switches.y > 0.0) objectNormal = vec4(objectNormal, 0.0) * rows;
}
