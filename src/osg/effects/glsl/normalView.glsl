#pragma input vec3 eyeNormal
#pragma code fragment main
gl_FragColor = vec4(0.5 + 0.5 * eyeNormal / max(length(eyeNormal), 1e-20), 1.0);
