// ES always filters across the edges of a cube map; OpenGL only on request. Near an edge this looks up again, within
// one face at each level. The uniform is as in textureLookup.glsl.
#pragma position TEXTURE -0.012
#pragma input vec4 texCoord@
#pragma input vec4 texel@
#pragma output vec4 texel@
#pragma code fragment vars
uniform vec4 osg_ff_Texture@[2];
uniform samplerCube osg_ff_Sampler@;
#pragma code fragment function
// Keeps a point of the unit cube half a texel from the edges of its face.
vec3 osg_withinFace(vec3 point, vec3 faceNormal, float size, float level)
{
    float limit = max(1.0 - exp2(level) / size, 0.0);
    return mix(clamp(point, -limit, limit), point, notEqual(faceNormal, vec3(0.0)));
}
#pragma code fragment main
vec3 extent = abs(texCoord@.stp);
float major = max(extent.x, max(extent.y, extent.z));
vec3 axis = extent.x == major ? vec3(1, 0, 0) : extent.y == major ? vec3(0, 1, 0) : vec3(0, 0, 1);
vec3 faceNormal = sign(texCoord@.stp) * axis;
vec3 point = texCoord@.stp / major, dx = dFdx(texCoord@.stp), dy = dFdy(texCoord@.stp);
float size = float(textureSize(osg_ff_Sampler@, 0).x);
float stride = max(length(dx - point * dot(dx, faceNormal)), length(dy - point * dot(dy, faceNormal))) / major;
float detail = log2(max(0.5 * size * stride * osg_ff_Texture@[0].w, 1.0));

int levelsRead = int(osg_ff_Texture@[1].w);
float level = levelsRead == 0 ? 0.0 : levelsRead == 1 ? floor(detail + 0.5) : ceil(detail);
vec3 inside = osg_withinFace(point, faceNormal, size, level);
if (inside != point)
{
    texel@ = textureLod(osg_ff_Sampler@, inside, levelsRead == 2 ? level : detail);
    vec3 finer = osg_withinFace(point, faceNormal, size, level - 1.0);
    if (levelsRead == 2 && level > detail)
        texel@ = mix(texel@, textureLod(osg_ff_Sampler@, finer, level - 1.0), level - detail);
}
