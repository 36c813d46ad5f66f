#pragma position OUTPUT
#pragma input float pointSize
#pragma input int pointFringe = 0
#pragma code vertex main
gl_PointSize = pointSize + float(pointFringe);
