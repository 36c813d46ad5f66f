// What is not lit shows white.
#pragma input vec3 ambientLight = vec3(1.0)
#pragma input vec3 diffuseLight = vec3(0.0)
#pragma code fragment main
gl_FragColor = vec4(ambientLight + diffuseLight, 1.0);
