#pragma input vec4 objectPosition
#pragma output vec4 clipPosition
#pragma output vec2 screenCoord
#pragma code vertex main
clipPosition = objectPosition;
screenCoord = 0.5 + 0.5 * objectPosition.xy;
