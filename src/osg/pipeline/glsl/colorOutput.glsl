#pragma position OUTPUT
#pragma input vec4 color
#pragma code fragment main
osg_FragColor = color;
