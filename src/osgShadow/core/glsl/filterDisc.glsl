#pragma code fragment vars
uniform float osgShadow_softnessWidth;
uniform float osgShadow_jitteringScale;
#pragma code fragment function
// A sunflower spiral covers the disc evenly. Turning it from one pixel to the next trades bands for grain.
float osgShadow_filter@(vec3 at)
{
    const int count = 24;
    const float goldenAngle = 2.3999632;
    const mat2 nextTurn = mat2(cos(goldenAngle), sin(goldenAngle), -sin(goldenAngle), cos(goldenAngle));
    vec2 grain = floor(gl_FragCoord.xy / max(osgShadow_jitteringScale / 32.0, 1.0));
    float angle = osgShadow_jitteringScale > 0.0 ? 6.2831853 * fract(dot(grain, vec2(0.7548777, 0.5698403))) : 0.0;
    vec2 spoke = osgShadow_softnessWidth * vec2(cos(angle), sin(angle));
    float sum = 0.0;
    for (int i = 0; i < count; ++i)
    {
        sum += textureLod(osg_ff_Sampler@, at + vec3(spoke * sqrt((float(i) + 0.5) / float(count)), 0.0), 0.0);
        spoke = nextTurn * spoke;
    }
    return sum / float(count);
}
