#include <osg/StandardModes>

#include "osg/composition/EmbeddedGlsl.h"
#include "osg/composition/SharedModes.h"

#include <osg/Notify>

namespace osg::modes
{
namespace
{
constexpr composition::GlslFile effectFiles[] = {
#include "EffectGlsl.inc"
};

constexpr const char* viewSlot = "osg.view";

/// Attributes of one effect share their mode, and so their programs.
ShaderAttribute* makeEffect(const std::string& file, std::initializer_list<Uniform*> uniforms,
                            const char* slot = nullptr)
{
    static composition::SharedModes<std::string> effects;
    ShaderMode* mode = effects.get(file, [&] {
        auto* made = new ShaderMode(slot ? slot : "osg." + file);
        made->addSource(std::string(composition::textOf(effectFiles, file)));
        return made;
    });
    auto* attribute = new ShaderAttribute(mode);
    for (Uniform* uniform : uniforms) attribute->addUniform(uniform);
    return attribute;
}

/// What turns a value of the type into a vec4, or null.
const char* paddingFor(const std::string& type)
{
    if (type == "float") return ", 0.0, 0.0, 1.0";
    if (type == "vec2") return ", 0.0, 1.0";
    return type == "vec3" ? ", 1.0" : type == "vec4" ? "" : nullptr;
}
} // namespace

ShaderAttribute* depthView(float nearDistance, float farDistance)
{
    return makeEffect("depthView", {new Uniform("osg_DepthRange", Vec2(nearDistance, farDistance))}, viewSlot);
}

ShaderAttribute* normalView() { return makeEffect("normalView", {}, viewSlot); }

ShaderAttribute* lightView() { return makeEffect("lightView", {}, viewSlot); }

ShaderAttribute* texCoordView(unsigned int unit)
{
    auto* mode = new ShaderMode(viewSlot);
    const std::string coordinate = "texCoord" + std::to_string(unit);
    mode->addInput("vec4", coordinate);
    mode->addCode(Shader::FRAGMENT, Shader::MAIN,
                  "gl_FragColor = vec4(fract(" + coordinate + ".st / " + coordinate + ".q), 0.0, 1.0);");
    return new ShaderAttribute(mode);
}

ShaderAttribute* infrared(float temperature)
{
    return makeEffect("infrared", {new Uniform("osg_Temperature", temperature)});
}

ShaderAttribute* nightVision(float gain)
{
    return makeEffect("nightVision", {new Uniform("osg_NightVisionGain", gain)});
}

ShaderAttribute* wind(const Vec3& deflection) { return makeEffect("wind", {new Uniform("osg_Wind", deflection)}); }

ShaderAttribute* perPixelLighting() { return makeEffect("perPixelLighting", {}); }

ShaderAttribute* hemisphereLighting(const Vec3& sky, const Vec3& ground)
{
    return makeEffect("hemisphereLighting", {new Uniform("osg_SkyColor", sky), new Uniform("osg_GroundColor", ground)});
}

ShaderAttribute* renderTargets(const ShaderMode::Values& values)
{
    auto* mode = new ShaderMode("osg.renderTargets");
    for (std::size_t i = 0; i < values.size(); ++i)
    {
        const ShaderMode::Value& value = values[i];
        const char* padding = paddingFor(value.type);
        if (!padding)
        {
            OSG_WARN << "Render target " << i << " cannot hold \"" << value.name << "\": its type " << value.type
                     << " is not float, vec2, vec3 or vec4" << std::endl;
            continue;
        }
        mode->addInput(value.type, value.name, value.defaultValue);
        mode->addCode(Shader::FRAGMENT, Shader::MAIN,
                      "gl_FragData[" + std::to_string(i) + "] = vec4(" + value.name + padding + ");");
    }
    return new ShaderAttribute(mode);
}
} // namespace osg::modes
