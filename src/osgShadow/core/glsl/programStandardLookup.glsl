uniform sampler2DShadow shadowTexture;

float DynamicShadow()
{
    vec4 place = gl_TexCoord[$UNIT];
    return place.q > 0.0 ? shadow2DProj(shadowTexture, place).r : 1.0;
}
