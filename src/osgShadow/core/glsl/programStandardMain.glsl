uniform sampler2D baseTexture;

float DynamicShadow();

void main()
{
    vec3 lighting = mix(gl_FrontLightModelProduct.sceneColor.rgb, gl_Color.rgb, DynamicShadow());
    gl_FragColor = vec4(lighting, gl_Color.a) * texture2D(baseTexture, gl_TexCoord[$BASE].st);
}
