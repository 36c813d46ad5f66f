// ShaderMode, and the classes that hold it or are held by it.
#include "Extensions.h"
#include "osgWrappers/osg/ShaderModeLayouts.h"

#include <osg/ShaderModeAttribute>
#include <osgDB/Registry>

namespace
{
using namespace wrappers;

Extension componentPart() { return extension("ShaderComponent", transferComponent); }
Extension modePart() { return extension("ShaderMode", transferMode); }

/// The wrapper that ShaderAttribute has already is abstract, so its records cannot be read.
void replaceAttributeWrapper()
{
    osgDB::ObjectWrapperManager& manager = *osgDB::Registry::instance()->getObjectWrapperManager();
    const std::string name = "osg::ShaderAttribute";
    manager.removeWrapper(manager.findWrapper(name));
    const auto create = []() -> osg::Object* { return new osg::ShaderModeAttribute; };
    auto* wrapper = new osgDB::ObjectWrapper(create, name, "osg::Object osg::StateAttribute " + name);
    manager.addWrapper(wrapper);
    addExtensions(*wrapper, {extension("AttributeComponent", transferOwnComponent),
                             extension("ShaderAttribute", transferShaderAttribute)});
}
} // namespace

// Each registration declares the same type name, and so needs a scope of its own.
namespace ShaderComponentWrapper
{
REGISTER_OBJECT_WRAPPER(ShaderComponent, new osg::ShaderComponent, osg::ShaderComponent,
                        "osg::Object osg::ShaderComponent")
{
    addExtensions(*wrapper, {componentPart()});
    addExtensions("osg::Shader", {extension("ShaderCode", transferComposedCode, hasComposedCode)});
    replaceAttributeWrapper();
}
} // namespace ShaderComponentWrapper

namespace ShaderModeWrapper
{
REGISTER_OBJECT_WRAPPER(ShaderMode, new osg::ShaderMode, osg::ShaderMode, "osg::Object osg::ShaderMode")
{
    addExtensions(*wrapper, {componentPart(), modePart()});
}
} // namespace ShaderModeWrapper

namespace MultiShaderModeWrapper
{
REGISTER_OBJECT_WRAPPER(MultiShaderMode, new osg::MultiShaderMode, osg::MultiShaderMode,
                        "osg::Object osg::MultiShaderMode")
{
    addExtensions(*wrapper, {componentPart(), modePart(), extension("MultiShaderMode", transferModeIndex)});
}
} // namespace MultiShaderModeWrapper
