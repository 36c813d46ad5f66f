// The inherited modes are already in the picture. As a root, this keeps them from being applied a second time.
#pragma position OUTPUT
#pragma input vec4 texel0 = vec4(0.0)
#pragma code fragment main
osg_FragColor = texel0;
