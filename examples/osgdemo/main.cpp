// A scene written for fixed-function OpenGL: lights, materials, textures, generated texture coordinates, fog and
// quad strips. It asks for a core profile, which has none of those, unless --profile says otherwise.
#include "Stage.h"
#include "Temple.h"
#include "Textures.h"

int main(int argc, char** argv)
{
    demo::Stage stage(&argc, argv, "Shows a fixed-function scene.");
    return stage.show(demo::makeTemple().get(), demo::haze);
}
