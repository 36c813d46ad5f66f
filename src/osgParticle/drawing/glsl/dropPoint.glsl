// A far drop is a point of whole pixels, made fainter for the part of them that it does not fill. Its size in pixels
// is OpenSceneGraph's, which does not depend on the window.
#pragma position TRANSFORM 0.001
#pragma input vec4 eyePosition
#pragma output float pointSize
#pragma output float dropAlpha
#pragma code vertex vars
uniform vec3 osgParticle_Drop;
#pragma code vertex main
float pixels = 1280.0 * abs(osgParticle_Drop.z) / max(abs(eyePosition.z), 1e-3);
pointSize = max(ceil(pixels), 1.0);
dropAlpha = mix(0.05, 1.0, pixels * pixels / (pointSize * pointSize));
