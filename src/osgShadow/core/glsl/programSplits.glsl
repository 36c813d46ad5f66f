uniform sampler2D baseTexture;
uniform vec2 ambientBias;
$SAMPLERS
float lit = 1.0;
vec3 splitColor = vec3(1.0);

// The finest map is tried last, and so has the last word.
void tryMap(sampler2DShadow map, vec4 place, vec3 primary)
{
    vec3 at = place.stp / place.q, reach = vec3($REACH, 0.0, 0.0);
    float sum = shadow2D(map, at + reach.xxz).r + shadow2D(map, at - reach.xxz).r +
                shadow2D(map, at + reach.xyz - reach.yxz).r + shadow2D(map, at - reach.xyz + reach.yxz).r;
    if (place.q <= 0.0 || any(greaterThan(abs(at - 0.5), vec3(0.496, 0.496, 0.5)))) return;
    lit = 0.25 * sum;
    if ($TINTED) splitColor = 0.6 + 0.6 * primary;
}

void main()
{
$TRIALS
    gl_FragColor = gl_Color * texture2D(baseTexture, gl_TexCoord[0].st);
    gl_FragColor.rgb *= splitColor * (1.0 + ambientBias.x) * mix(1.0 - ambientBias.y, 1.0, lit);
}
