uniform sampler2D osgShadow_shownMap;

// Three digits to the base 256, the highest in red.
void main()
{
    float number = min(floor(texture2D(osgShadow_shownMap, gl_TexCoord[0].st).r * 16777216.0), 16777215.0);
    vec3 digits = mod(floor(number / vec3(65536.0, 256.0, 1.0)), 256.0);
    gl_FragColor = vec4(digits / 255.0, 1.0);
}
