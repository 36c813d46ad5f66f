uniform sampler2DShadow osgShadow_shownMap;

// The map answers only comparisons, so its depth is found by halving.
void main()
{
    float depth = 0.5;
    for (float reach = 0.25; reach > 0.001; reach *= 0.5)
        depth += shadow2D(osgShadow_shownMap, vec3(gl_TexCoord[0].st, depth)).r > 0.5 ? reach : -reach;
    gl_FragColor = vec4(vec3(depth), 1.0);
}
