uniform float osgShadow_softnessWidth;

float visibility(vec3 at)
{
    float sum = 0.0;
    for (float i = 0.5; i < 24.0; i += 1.0)
    {
        vec2 spoke = sqrt(i / 24.0) * vec2(cos(2.4 * i), sin(2.4 * i));
        sum += shadow2D(osgShadow_shadowTexture, at + vec3(osgShadow_softnessWidth * spoke, 0.0)).r;
    }
    return sum / 24.0;
}
