// The classes that OpenSceneGraph 3.6.5 lacks. docs/format-extensions.md describes their layouts.
#include "Layouts.h"
#include "ShaderModeLayouts.h"
#include "SwitchNodeLayouts.h"

namespace wrappers
{

void describeComposition(Library& library)
{
    CLASS(StateSetSwitchNode, "Node Group")
    {
        table.newClass<transferSwitchNode>("StateSetSwitchNode", 1, "osg::Group", "its slots");
    }
    CLASS(ShaderComponent, "") { table.newClass<transferComponent>("ShaderComponent", 1); }
    CLASS(ShaderMode, "ShaderComponent") { table.newClass<transferMode>("ShaderMode", 1); }
    CLASS(MultiShaderMode, "ShaderComponent ShaderMode") { table.newClass<transferModeIndex>("MultiShaderMode", 1); }
    CLASS(ShaderAttribute, "StateAttribute") { table.newClass<transferShaderAttribute>("ShaderAttribute", 1); }
}

} // namespace wrappers
