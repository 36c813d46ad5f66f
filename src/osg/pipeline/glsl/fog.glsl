// fogMode: 0 linear, 1 exponential, 2 squared exponential.
// The uniform holds the colour; density, end, 1 / (end - start) and the mode; and the source.
#pragma position FOG
#pragma input vec4 color
#pragma input float fogDistance
#pragma input int fogMode = int(osg_ff_Fog[1].w)
#pragma output vec4 color
#pragma code fragment vars
uniform vec4 osg_ff_Fog[3];
#pragma code fragment main
float depth = abs(fogDistance), thickness = osg_ff_Fog[1].x * depth;
float clearness = fogMode == 0 ? (osg_ff_Fog[1].y - depth) * osg_ff_Fog[1].z
                : exp(fogMode == 1 ? -thickness : -thickness * thickness);
color.rgb = mix(osg_ff_Fog[0].rgb, color.rgb, clamp(clearness, 0.0, 1.0));
