// A root that needs no colour. What remains of a program is what places the vertices and what discards fragments.
#pragma input float casterOpacity = 1.0
#pragma code fragment vars
#pragma import_defines(OSGFX_LINE_PASS)
#pragma code fragment main
// The lines of an outline are so many pixels wide in any picture, and are no part of the shape.
#ifdef OSGFX_LINE_PASS
discard;
#endif
gl_FragColor = vec4(0.0, 0.0, 0.0, casterOpacity);
