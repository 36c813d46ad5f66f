// A combiner is a function and three arguments. The functions are 0 replace, 1 modulate, 2 add, 3 add signed,
// 4 subtract, 5 interpolate, 6 dot product and 7 dot product into alpha too. An argument is 4 times its source, plus
// 2 for its alpha, plus 1 for one minus that. The sources are 0 to 7 a unit's texel, 8 the previous colour, 9 the
// primary one and 10 the constant.
// The uniform holds the constant colour; the two scales in y and z; and the two combiners.
#pragma position TEXTURE
#pragma input vec4 color
#pragma input vec4 primaryColor
#pragma input vec4 texel0 = vec4(0.0)
#pragma input vec4 texel1 = vec4(0.0)
#pragma input vec4 texel2 = vec4(0.0)
#pragma input vec4 texel3 = vec4(0.0)
#pragma input vec4 texel4 = vec4(0.0)
#pragma input vec4 texel5 = vec4(0.0)
#pragma input vec4 texel6 = vec4(0.0)
#pragma input vec4 texel7 = vec4(0.0)
#pragma input ivec4 colorCombiner@ = ivec4(osg_ff_TexEnv@[2])
#pragma input ivec4 alphaCombiner@ = ivec4(osg_ff_TexEnv@[3])
#pragma output vec4 color
#pragma code fragment vars
uniform vec4 osg_ff_TexEnv@[4];
#pragma code fragment function
vec4 osg_argument(int argument, vec4 constant)
{
    int source = argument >> 2;
    vec4 value = source == 0 ? texel0 : source == 1 ? texel1 : source == 2 ? texel2 : source == 3 ? texel3
               : source == 4 ? texel4 : source == 5 ? texel5 : source == 6 ? texel6 : source == 7 ? texel7
               : source == 8 ? color : source == 9 ? primaryColor : constant;
    if ((argument & 2) != 0) value = value.aaaa;
    return (argument & 1) != 0 ? 1.0 - value : value;
}

vec4 osg_combine(ivec4 combiner, vec4 constant)
{
    vec4 a = osg_argument(combiner.y, constant);
    vec4 b = osg_argument(combiner.z, constant);
    if (combiner.x == 0) return a;
    if (combiner.x == 1) return a * b;
    if (combiner.x == 2) return a + b;
    if (combiner.x == 3) return a + b - 0.5;
    if (combiner.x == 4) return a - b;
    if (combiner.x == 5) return mix(b, a, osg_argument(combiner.w, constant));
    return vec4(4.0 * dot(a.rgb - 0.5, b.rgb - 0.5));
}
#pragma code fragment main
vec4 result = osg_combine(colorCombiner@, osg_ff_TexEnv@[0]);
if (colorCombiner@.x != 7) result.a = osg_combine(alphaCombiner@, osg_ff_TexEnv@[0]).a;
color = result * osg_ff_TexEnv@[1].yyyz;
