// The built-in lights run in the first stage in which the normal is final, so this takes them along.
#pragma position TRANSFORM 0.01
#pragma input vec3 eyeNormal
#pragma output vec3 eyeNormal
#pragma code fragment main
eyeNormal /= max(length(eyeNormal), 1e-20);
