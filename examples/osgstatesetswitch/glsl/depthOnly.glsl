// A root of its own, so every mode that only serves the colour is dropped.
#pragma input vec4 eyePosition
#pragma code fragment main
osg_FragColor = vec4(1.0);
