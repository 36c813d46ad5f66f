// ES keeps 1D and rectangle textures as 2D ones. The range is the rectangle's size, or has a height of 0 for 1D.
#pragma position TEXTURE -0.015
#pragma input vec3 lookup@
#pragma input vec3 lookupDx@
#pragma input vec3 lookupDy@
#pragma output vec3 lookup@
#pragma output vec3 lookupDx@
#pragma output vec3 lookupDy@
#pragma code fragment vars
uniform vec4 osg_ff_Texture@[2];
#pragma code fragment main
vec2 range = osg_ff_Texture@[0].xy;
vec3 scale = vec3(1.0 / range.x, range.y > 0.0 ? 1.0 / range.y : 0.0, 1.0);
lookup@ = lookup@ * scale + vec3(0.0, range.y > 0.0 ? 0.0 : 0.5, 0.0);
lookupDx@ *= scale;
lookupDy@ *= scale;
