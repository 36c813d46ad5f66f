#pragma input vec4 color
#pragma input vec3 eyeNormal
#pragma input vec4 eyePosition
#pragma input int lightingEnabled = 0
#pragma code fragment vars
uniform vec4 osg_ff_Material[5];
uniform vec4 osg_ff_LightModel[2];
#pragma code fragment main
bool turned = !gl_FrontFacing && osg_ff_LightModel[1].z != 0.0;
gl_FragData[0] = vec4(color.rgb, float(lightingEnabled));
gl_FragData[1] = vec4(eyeNormal * (turned ? -1.0 : 1.0) / max(length(eyeNormal), 1e-20), osg_ff_Material[4].x);
gl_FragData[2] = eyePosition / eyePosition.w;
gl_FragData[3] = osg_ff_Material[2];
