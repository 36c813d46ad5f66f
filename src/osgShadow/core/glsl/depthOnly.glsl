// A root that needs no colour. What remains of a program is what places the vertices and what discards fragments.
#pragma input float casterOpacity = 1.0
#pragma code fragment main
gl_FragColor = vec4(0.0, 0.0, 0.0, casterOpacity);
