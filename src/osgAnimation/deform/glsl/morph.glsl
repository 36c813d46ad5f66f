// The fixed table has two texels for each target and vertex: the change of position, and of normal.
// The moving table gives the number of targets in use, whether normals are morphed, and the number of vertices.
// The index and weight of each of those targets follow.
#pragma position SOURCE 0.001
#pragma input vec4 objectPosition
#pragma input vec3 objectNormal
#pragma output vec4 objectPosition
#pragma output vec3 objectNormal
#pragma code vertex vars
uniform highp sampler2D osg_MorphFixed;
uniform highp sampler2D osg_MorphMoving;
#pragma code vertex main
ivec3 counts = ivec3(osg_fetchMorph(osg_MorphMoving, 0).xyz);
for (int i = 1; i <= counts.x; ++i)
{
    vec2 target = osg_fetchMorph(osg_MorphMoving, i).xy;
    int first = 2 * (int(target.x) * counts.z + gl_VertexID);
    objectPosition.xyz += target.y * osg_fetchMorph(osg_MorphFixed, first).xyz;
    objectNormal += target.y * osg_fetchMorph(osg_MorphFixed, first + 1).xyz;
}
if (counts.y != 0 && objectNormal != vec3(0.0)) objectNormal = normalize(objectNormal);
