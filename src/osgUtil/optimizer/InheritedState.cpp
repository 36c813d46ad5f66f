#include "InheritedState.h"

#include "NodeKinds.h"

#include <osg/PolygonMode>
#include <osg/Program>
#include <osg/ShadeModel>
#include <osg/ShaderMode>
#include <osg/TexGen>

#include <algorithm>
#include <string_view>

namespace osgUtil::passes
{
namespace
{

using Attribute = osg::StateAttribute;

unsigned traitsOfCode(std::string_view code)
{
    const auto mentions = [code](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [code](std::string_view word) { return code.find(word) != code.npos; });
    };
    unsigned traits = 0;
    if (mentions({"objectPosition", "objectNormal", "gl_Vertex", "osg_Vertex", "gl_Normal", "osg_Normal", "ModelView",
                  "modelView"}))
        traits |= ReadsObjectSpace;
    if (mentions({"gl_VertexID", "gl_PrimitiveID"})) traits |= ReadsVertexNumbers;
    if (mentions({"flat "})) traits |= ShadesFlat;
    return traits;
}

unsigned traitsOfShader(const osg::Shader& shader)
{
    unsigned traits = traitsOfCode(shader.getShaderSource());
    for (const auto phase : {osg::Shader::FUNCTION, osg::Shader::VARS, osg::Shader::INIT, osg::Shader::MAIN})
        traits |= traitsOfCode(shader.getCode(phase));
    for (const auto& [position, code] : shader.getCodeInjectionMap()) traits |= traitsOfCode(code);
    return traits;
}

unsigned traitsOfProgram(const osg::Program& program)
{
    unsigned traits = 0;
    for (unsigned i = 0; i < program.getNumShaders(); ++i)
    {
        const osg::Shader& shader = *program.getShader(i);
        traits |= SamplesFreely | traitsOfShader(shader);
        // A vertex shader is given object space under a name of its own choosing.
        if (shader.getType() != osg::Shader::FRAGMENT) traits |= ReadsObjectSpace;
    }
    return traits;
}

unsigned traitsOfComponent(const osg::ShaderComponent& component)
{
    unsigned traits = SamplesFreely;
    for (unsigned i = 0; i < component.getNumShaders(); ++i) traits |= traitsOfShader(*component.getShader(i));
    if (const osg::ShaderMode* mode = component.asShaderMode())
        for (const auto* values : {&mode->getInputs(), &mode->getOutputs()})
            for (const auto& value : *values) traits |= traitsOfCode(value.type + ' ' + value.name);
    return traits;
}

unsigned traitsOfShadedAttribute(const Attribute& attribute)
{
    if (const auto* program = dynamic_cast<const osg::Program*>(&attribute)) return traitsOfProgram(*program);
    return attribute.getShaderComponent() ? traitsOfComponent(*attribute.getShaderComponent()) : 0;
}

bool generatesCoordinates(const osg::StateSet& stateSet, unsigned unit)
{
    for (const GLenum mode : {GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_TEXTURE_GEN_R, GL_TEXTURE_GEN_Q})
        if (stateSet.getTextureMode(unit, mode) & Attribute::ON) return true;
    return false;
}

unsigned traitsOfUnit(const osg::StateSet& stateSet, unsigned unit)
{
    const auto* texture = stateSet.getTextureAttributePair(unit, Attribute::TEXTURE);
    const bool overrides = texture && (texture->second & Attribute::OVERRIDE);
    const unsigned steering = overrides || altersSampling(stateSet, unit) ? SteersATexture : 0u;

    // With the modes alone, the planes come from a TexGenNode that may be anywhere.
    const auto* texGen = dynamic_cast<const osg::TexGen*>(stateSet.getTextureAttribute(unit, Attribute::TEXGEN));
    const bool usesPlanes =
        texGen ? texGen->getMode() == osg::TexGen::OBJECT_LINEAR || texGen->getMode() == osg::TexGen::EYE_LINEAR
               : generatesCoordinates(stateSet, unit);
    return steering | (usesPlanes ? ReadsObjectSpace : 0u);
}

unsigned traitsOfBin(const osg::StateSet& stateSet)
{
    if (!stateSet.useRenderBinDetails()) return 0;
    const std::string& name = stateSet.getBinName();
    if (name.empty() || name == "RenderBin" || name == "StateSortedBin") return 0;
    if (name == "DepthSortedBin" || name.starts_with("SORT_")) return SortsByDepth;
    return SortsByDepth | KeepsTraversalOrder;
}

} // namespace

bool altersSampling(const osg::StateSet& stateSet, unsigned unit)
{
    for (const auto type : {Attribute::TEXMAT, Attribute::TEXGEN, Attribute::SAMPLER, Attribute::POINTSPRITE})
        if (stateSet.getTextureAttribute(unit, type)) return true;
    return generatesCoordinates(stateSet, unit);
}

unsigned InheritedState::of(const Attribute& attribute)
{
    switch (attribute.getType())
    {
    case Attribute::LIGHT:
    case Attribute::CLIPPLANE: return ReadsObjectSpace;
    case Attribute::VERTEXPROGRAM: return ReadsObjectSpace | SamplesFreely;
    case Attribute::FRAGMENTPROGRAM: return SamplesFreely;
    case Attribute::PRIMITIVERESTARTINDEX:
    case Attribute::VERTEX_ATTRIB_DIVISOR: return ReadsVertexNumbers;
    default: break;
    }
    if (isExactly<osg::ShadeModel>(attribute))
        return static_cast<const osg::ShadeModel&>(attribute).getMode() == osg::ShadeModel::FLAT ? ShadesFlat : 0u;
    if (isExactly<osg::PolygonMode>(attribute))
    {
        const auto& polygons = static_cast<const osg::PolygonMode&>(attribute);
        const bool fills = polygons.getMode(osg::PolygonMode::FRONT) == osg::PolygonMode::FILL &&
                           polygons.getMode(osg::PolygonMode::BACK) == osg::PolygonMode::FILL;
        return fills ? 0u : DrawsOutlines;
    }
    if (attribute.getType() != Attribute::PROGRAM && !dynamic_cast<const osg::ShaderAttribute*>(&attribute)) return 0;

    const unsigned* known = _known.find(&attribute);
    return known ? *known : _known[&attribute] = traitsOfShadedAttribute(attribute);
}

unsigned InheritedState::of(const osg::StateSet& stateSet)
{
    unsigned traits = traitsOfBin(stateSet);
    for (const auto& [key, entry] : stateSet.getAttributeList())
        if (entry.first) traits |= of(*entry.first);
    const unsigned units = std::max(stateSet.getNumTextureAttributeLists(), stateSet.getNumTextureModeLists());
    for (unsigned unit = 0; unit < units; ++unit) traits |= traitsOfUnit(stateSet, unit);
    return traits;
}

unsigned InheritedState::own(osg::Node& node)
{
    // An effect keeps the StateSets of its passes to itself.
    const bool isEffect = node.asGroup() && std::string_view(node.libraryName()) == "osgFX";
    unsigned traits = isEffect ? ReadsObjectSpace | DrawsOutlines | SamplesFreely : 0u;
    forEachStateSet(node, [&](const osg::StateSet& stateSet) { traits |= of(stateSet); });
    return traits;
}

unsigned InheritedState::above(osg::Node& node)
{
    unsigned traits = 0;
    for (unsigned i = 0; i < node.getNumParents(); ++i) traits |= atAncestor(*node.getParent(i));
    return traits;
}

unsigned InheritedState::atAncestor(osg::Node& node)
{
    if (const unsigned* known = _known.find(&node)) return *known;
    const unsigned traits = at(node);
    return _known[&node] = traits;
}

} // namespace osgUtil::passes
