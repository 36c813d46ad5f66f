// For contexts with no border: how much of a look-up, which they clamp to the edge, would have come from it.
// The uniform holds the border colour; the size and the last mipmap level; and the axes with a border, whether
// minifying and magnifying are linear, and the shadow function.
#pragma position TEXTURE -0.014
#pragma input vec3 lookup@
#pragma input vec3 lookupDx@
#pragma input vec3 lookupDy@
#pragma output float borderShare@
#pragma code fragment vars
uniform vec4 osg_ff_Border@[3];
#pragma code fragment function
float osg_shareInside(vec3 lookup, vec4 border[3], float level, bool linear)
{
    vec3 texels = min(lookup, 1.0 - lookup) * max(floor(border[1].xyz * exp2(-level)), 1.0);
    vec3 inside = linear ? clamp(texels + 0.5, 0.0, 1.0) : step(0.0, texels);
    inside = mix(inside, vec3(1.0), equal(ivec3(border[2].x) & ivec3(1, 2, 4), ivec3(0)));
    return inside.x * inside.y * inside.z;
}
#pragma code fragment main
vec4 size = osg_ff_Border@[1];
float detail = log2(max(max(length(lookupDx@ * size.xyz), length(lookupDy@ * size.xyz)), 1.0));
bool linear = (detail > 0.0 ? osg_ff_Border@[2].y : osg_ff_Border@[2].z) != 0.0;
detail = min(detail, size.w);
borderShare@ = 1.0 - mix(osg_shareInside(lookup@, osg_ff_Border@, floor(detail), linear),
                         osg_shareInside(lookup@, osg_ff_Border@, ceil(detail), linear), fract(detail));
