uniform sampler2D osgShadow_baseTexture;
uniform sampler2DShadow osgShadow_shadowTexture;
uniform vec2 osgShadow_ambientBias;

float visibility(vec3 at);

void main()
{
    vec4 place = gl_TexCoord[$UNIT];
    float lit = place.q > 0.0 ? visibility(place.stp / place.q) : 1.0;
    gl_FragColor = gl_Color * texture2D(osgShadow_baseTexture, gl_TexCoord[$BASE].st);
    gl_FragColor.rgb *= dot(osgShadow_ambientBias, vec2(1.0, lit));
}
