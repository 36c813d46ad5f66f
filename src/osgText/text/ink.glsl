// Takes the place of texturing for text that has a distance field or an outline.
// osgText_Ink holds the reach of the distance field (0 if there is none) and the width of the outline, in texels.
#pragma position TEXTURE
#pragma input vec4 color
#pragma input vec4 texCoord0
#pragma output vec4 color
#pragma code fragment vars
uniform sampler2D osgText_Glyphs;
uniform vec2 osgText_Ink;
uniform vec4 osgText_OutlineColor;
#pragma code fragment function
// The coverage of the glyph, and of the glyph together with its outline.
vec2 osgText_coverage(vec2 at)
{
    vec2 size = vec2(textureSize(osgText_Glyphs, 0));
    vec2 dx = dFdx(at), dy = dFdy(at);
    vec4 texel = textureGrad(osgText_Glyphs, at, dx, dy);
    if (osgText_Ink.x > 0.0)
    {
        float texelsPerPixel = max(0.5 * (length(dx * size) + length(dy * size)), 0.001);
        float inside = (2.0 * texel.r - 1.0) * osgText_Ink.x;
        vec2 sharp = clamp((inside + vec2(0.0, osgText_Ink.y)) / texelsPerPixel + 0.5, 0.0, 1.0);
        // Far from the glyph the field has run out. Seen from afar, filtered coverage keeps thin strokes better.
        sharp *= min(8.0 * texel.r, 1.0);
        float ink = mix(sharp.x, texel.a, smoothstep(0.75, 1.25, texelsPerPixel));
        return vec2(ink, osgText_Ink.y > 0.0 ? max(ink, sharp.y) : ink);
    }
    float widened = texel.a;
    for (int i = 0; i < 24; ++i)
    {
        // Sixteen samples on the outline's edge, and eight halfway to it.
        float angle = float(i) * (i < 16 ? 0.3926991 : 0.7853982);
        vec2 offset = vec2(cos(angle), sin(angle)) * osgText_Ink.y * (i < 16 ? 1.0 : 0.5);
        widened = max(widened, textureGrad(osgText_Glyphs, at + offset / size, dx, dy).a);
    }
    return vec2(texel.a, widened);
}
#pragma code fragment main
vec2 inked = osgText_coverage(texCoord0.xy);
float rim = inked.y * osgText_OutlineColor.a * (1.0 - inked.x);
float both = inked.x + rim;
color = vec4(mix(color.rgb, osgText_OutlineColor.rgb, rim / max(both, 0.0001)), color.a * both);
