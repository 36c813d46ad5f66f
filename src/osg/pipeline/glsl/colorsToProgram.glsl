// This and the other "ToProgram" modes end the vertex stage of a Program that has none.
#pragma position OUTPUT
#pragma input vec4 color
#pragma input vec4 secondaryColor
#pragma input vec4 backColor = vec4(0.0)
#pragma input vec4 backSecondaryColor = vec4(0.0)
#pragma code vertex main
gl_FrontColor = color;
gl_FrontSecondaryColor = secondaryColor;
gl_BackColor = backColor;
gl_BackSecondaryColor = backSecondaryColor;
