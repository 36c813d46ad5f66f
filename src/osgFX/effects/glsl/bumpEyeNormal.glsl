// Shows the relief to other effects and to users' modes. It is left out unless one of them reads the normal.
#pragma position TRANSFORM 0.02
#pragma input mat3 tangentFrame
#pragma input vec3 bumpNormal
#pragma output vec3 eyeNormal
#pragma code fragment main
eyeNormal = tangentFrame * bumpNormal;
eyeNormal /= max(length(eyeNormal), 1e-20);
