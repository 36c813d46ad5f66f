// The axes of tangent space, in eye space. Geometry with no tangents gets its own normal, and so looks smooth.
// An expanded edge takes attribute 15 for itself, so that is declared just as in edgeFacing.glsl.
#pragma position TRANSFORM
#pragma input mat4 modelViewMatrix
#pragma input vec3 objectNormal
#pragma input int verticesPerEdge = 0
#pragma output mat3 tangentFrame
#pragma code vertex vars
layout(location = 6) in vec4 osgFX_Tangent;
layout(location = 7) in vec4 osgFX_Binormal;
layout(location = 15) in vec4 osg_ff_InnerPoint;
#pragma code vertex main
bool hasFrameNormal = verticesPerEdge == 0 && osgFX_Tangent.xyz != vec3(0.0);
vec3 normal = hasFrameNormal ? osg_ff_InnerPoint.xyz : objectNormal;
tangentFrame = mat3(modelViewMatrix) * mat3(osgFX_Tangent.xyz, osgFX_Binormal.xyz, normal);
