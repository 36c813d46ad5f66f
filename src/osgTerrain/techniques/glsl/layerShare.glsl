// Adds one colour layer to the sum. osgFX::MultiTextureControl sets the weights, and may switch the unit off.
#pragma position TEXTURE 0.01
#pragma input vec4 texel@ = vec4(0.0)
#pragma input vec4 terrainColorSum = vec4(0.0)
#pragma output vec4 terrainColorSum
#pragma code fragment vars
uniform float TextureWeights[8];
#pragma code fragment main
terrainColorSum += TextureWeights[@] * texel@;
