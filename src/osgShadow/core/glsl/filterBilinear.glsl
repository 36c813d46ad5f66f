#pragma code fragment function
float osgShadow_filter@(vec3 at)
{
    return textureLod(osg_ff_Sampler@, at, 0.0);
}
