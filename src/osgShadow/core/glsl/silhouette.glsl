#pragma input vec4 color
#pragma code fragment main
gl_FragColor = vec4(0.0, 0.0, 0.0, color.a);
