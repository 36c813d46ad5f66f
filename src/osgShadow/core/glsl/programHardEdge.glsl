float visibility(vec3 at)
{
    return shadow2D(osgShadow_shadowTexture, at).r;
}
