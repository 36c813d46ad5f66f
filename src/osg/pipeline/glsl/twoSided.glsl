#pragma position MATERIAL 0.02
#pragma input vec4 color
#pragma input vec4 secondaryColor
#pragma input vec4 backColor
#pragma input vec4 backSecondaryColor
#pragma input int frontFacing = int(gl_FrontFacing)
#pragma output vec4 color
#pragma output vec4 secondaryColor
#pragma code fragment main
if (frontFacing == 0)
{
    color = backColor;
    secondaryColor = backSecondaryColor;
}
