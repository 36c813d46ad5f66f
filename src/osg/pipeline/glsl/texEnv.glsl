// texEnvMode: 0 modulate, 1 replace, 2 decal, 3 blend, 4 add.
// textureFormat: 1 if it has colour, plus 2 if it has alpha, plus 4 if it is RGB or RGBA, plus 8 if it is INTENSITY.
// The uniform holds the constant colour, then the mode.
#pragma position TEXTURE
#pragma input vec4 color
#pragma input vec4 texel@
#pragma input int texEnvMode@ = int(osg_ff_TexEnv@[1].x)
#pragma input int textureFormat@ = int(osg_ff_Texture@[1].y)
#pragma output vec4 color
#pragma code fragment vars
uniform vec4 osg_ff_TexEnv@[4];
uniform vec4 osg_ff_Texture@[2];
#pragma code fragment function
vec4 osg_applyTexture(int mode, int format, vec4 previous, vec4 texel, vec4 constant)
{
    if (mode == 2) return (format & 4) != 0 ? vec4(mix(previous.rgb, texel.rgb, texel.a), previous.a) : previous;
    vec4 result = mode == 0 ? previous * texel
                : mode == 1 ? texel
                : mode == 3 ? mix(previous, constant, texel) : previous + texel;
    if (mode > 2 && (format & 8) == 0) result.a = previous.a * texel.a;
    return vec4((format & 1) != 0 ? result.rgb : previous.rgb, (format & 2) != 0 ? result.a : previous.a);
}
#pragma code fragment main
color = osg_applyTexture(texEnvMode@, textureFormat@, color, texel@, osg_ff_TexEnv@[0]);
