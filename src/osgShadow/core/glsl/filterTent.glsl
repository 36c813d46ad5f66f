#pragma code fragment function
// Each look-up blends four comparisons, so four of them cover three texels by three.
float osgShadow_filter@(vec3 at)
{
    vec3 reach = vec3(0.5 / vec2(textureSize(osg_ff_Sampler@, 0)), 0.0);
    vec3 across = vec3(-reach.x, reach.y, 0.0);
    return 0.25 * (textureLod(osg_ff_Sampler@, at + reach, 0.0) + textureLod(osg_ff_Sampler@, at - reach, 0.0) +
                   textureLod(osg_ff_Sampler@, at + across, 0.0) + textureLod(osg_ff_Sampler@, at - across, 0.0));
}
