uniform sampler2DShadow osgShadow_shownMap;

// The map answers only comparisons, so its depth is found by halving.
void main()
{
    float depth = 0.5;
    for (float reach = 0.25; reach > 1e-5; reach *= 0.5)
        depth += shadow2D(osgShadow_shownMap, vec3(gl_TexCoord[0].st, depth)).r > 0.5 ? reach : -reach;
    // A perspective crowds its depths close to 1.
    gl_FragColor = vec4(vec3(1.0 - sqrt(max(1.0 - depth - 2e-5, 0.0))), 1.0);
}
