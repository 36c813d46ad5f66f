#include "BuiltInModes.h"

#include "FixedFunctionState.h"
#include "osg/composition/EmbeddedGlsl.h"
#include "osg/composition/SharedModes.h"

#include <osg/MultiShaderMode>
#include <osg/StateSet>
#include <osg/TexEnvCombine>
#include <osg/Texture>

namespace osg::pipeline
{
namespace
{
constexpr composition::GlslFile modeFiles[] = {
#include "BuiltInGlsl.inc"
};

template<class Make> ShaderMode* sharedMode(const std::string& key, Make make)
{
    static composition::SharedModes<std::string> modes;
    return modes.get(key, make);
}

const char* samplerModeName(const StateAttribute& attribute)
{
    switch (attribute.asTexture() ? attribute.asTexture()->getTextureTarget() : 0)
    {
    case GL_TEXTURE_1D: return "texture1D";
    case GL_TEXTURE_2D: return "texture2D";
    case GL_TEXTURE_3D: return "texture3D";
    case GL_TEXTURE_RECTANGLE: return "textureRectangle";
    case GL_TEXTURE_CUBE_MAP: return "textureCube";
    default: return nullptr;
    }
}

const char* modeNameFor(const StateAttribute& attribute)
{
    switch (attribute.getType())
    {
    case StateAttribute::MATERIAL: return "material";
    case StateAttribute::LIGHT: return "light";
    case StateAttribute::LIGHTMODEL: return "lightModel";
    case StateAttribute::SHADEMODEL: return "flatShading";
    case StateAttribute::CLAMPCOLOR: return "clampColor";
    case StateAttribute::FOG: return "fog";
    case StateAttribute::ALPHAFUNC: return "alphaTest";
    case StateAttribute::CLIPPLANE: return "clipPlane";
    case StateAttribute::POINT: return "pointSize";
    case StateAttribute::POINTSPRITE: return "pointSprite";
    case StateAttribute::TEXGEN: return "texGen";
    case StateAttribute::TEXMAT: return "texMat";
    case StateAttribute::TEXENV: return dynamic_cast<const TexEnvCombine*>(&attribute) ? "texEnvCombine" : "texEnv";
    case StateAttribute::TEXTURE: return samplerModeName(attribute);
    default: return nullptr;
    }
}

/// The unit at which a texture attribute's first parent holds it.
unsigned firstUnitOf(const StateAttribute& attribute)
{
    if (attribute.getNumParents() == 0) return 0;
    const StateSet& parent = *attribute.getParent(0);
    for (unsigned unit = 0; unit < parent.getNumTextureAttributeLists(); ++unit)
        if (parent.getTextureAttribute(unit, attribute.getType()) == &attribute) return unit;
    return 0;
}

/// Attributes that OpenGL itself still implements share an empty component for each type.
ShaderComponent* sharedComponentOf(const StateAttribute& attribute)
{
    const unsigned index = attribute.isTextureAttribute() ? firstUnitOf(attribute) : attribute.getMember();
    if (ShaderMode* mode = builtInModeFor(attribute, index)) return mode;
    return sharedMode("type " + std::to_string(attribute.getType()),
                      [&] { return new ShaderMode(std::string("osg.") + attribute.className()); });
}
} // namespace

ShaderMode* builtInMode(std::string_view name, unsigned index)
{
    const std::string_view text = composition::textOf(modeFiles, name);
    const bool numbered = text.find('@') != std::string_view::npos;
    const std::string fullName = "osg." + std::string(name);
    return sharedMode(numbered ? fullName + std::to_string(index) : fullName, [&] {
        ShaderMode* mode = numbered ? new MultiShaderMode(fullName, index) : new ShaderMode(fullName);
        mode->addSource(std::string(text));
        // Units must run in order whatever the names of their modes.
        if (numbered) mode->setPosition(mode->getPosition() + 0.001f * index);
        return mode;
    });
}

ShaderMode* constantMode(const char* type, const std::string& name, const std::string& value)
{
    const std::string assignment = name + " = " + value;
    return sharedMode(assignment, [&] {
        auto* mode = new ShaderMode(assignment);
        mode->setPosition(ShaderMode::SOURCE_POSITION);
        mode->addOutput(type, name);
        mode->addCode(Shader::UNDEFINED, Shader::MAIN, assignment + ';');
        return mode;
    });
}

ShaderMode* builtInModeFor(const StateAttribute& attribute, unsigned index)
{
    const char* name = modeNameFor(attribute);
    return name && index < maxTextureUnits ? builtInMode(name, index) : nullptr;
}
} // namespace osg::pipeline

namespace osg
{
ShaderComponent* StateAttribute::getShaderComponent()
{
    return _shaderComponent.valid() ? _shaderComponent.get() : pipeline::sharedComponentOf(*this);
}

const ShaderComponent* StateAttribute::getShaderComponent() const
{
    return const_cast<StateAttribute*>(this)->getShaderComponent();
}
} // namespace osg
