#pragma position OUTPUT
#pragma input float pointSize
#pragma code vertex main
gl_PointSize = pointSize;
