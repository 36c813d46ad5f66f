#include "ModeSelection.h"

#include "BuiltInModes.h"
#include "osg/composition/PrimitiveModes.h"

#include <osg/DisplaySettings>

#include <algorithm>

namespace osg::pipeline
{
namespace
{
class ModeSelector
{
public:
    ModeSelector(const Configuration& configuration, const SceneComponents& scene, bool isEs)
        : _configuration(configuration), _scene(scene), _isEs(isEs)
    {}

    void selectPlacement()
    {
        add(_configuration.draw.batching ? "batchedModelView" : "modelView");
        for (const char* name : {"vertexPosition", "eyePosition", "clipPosition", "positionOutput"}) add(name);
        if (_configuration.edges.vertices) selectEdgePlacement();
        if (!_configuration.points) return;
        addFor(StateAttribute::POINT, "pointSize");
        add("pointSizeOutput");
    }

    void selectAll()
    {
        selectPlacement();
        for (const char* name : {"vertexNormal", "vertexColor", "vertexSecondaryColor", "vertexFogCoord", "eyeNormal",
                                 "primaryColor", "fogDistance", "colorOutput"})
            add(name);
        if (!_scene.empty())
            for (const char* name : {"viewMatrix", "worldPosition", "worldNormal"}) add(name);
        selectLighting();
        for (unsigned unit = 0; unit < maxTextureUnits; ++unit) selectUnit(unit);
        selectFragmentOperations();
        selectCoverage();
        selectClipping();

        if (!_scene.empty() && _configuration.draw.primitiveSize < 3)
            result.components.push_back(composition::primitiveMarker(_configuration.draw.primitiveSize));
        for (const SceneComponent& entry : _scene)
            if (entry.enabled) result.components.push_back(entry.component.get());
    }

    Selection result;

private:
    void add(const char* name, unsigned index = 0) { result.components.push_back(builtInMode(name, index)); }

    bool isReplaced(StateAttribute::Type type, unsigned index) const
    {
        return std::ranges::find(_scene, std::pair(type, index), &SceneComponent::slot) != _scene.end();
    }

    void addFor(StateAttribute::Type type, const char* name, unsigned index = 0)
    {
        if (!isReplaced(type, index)) add(name, index);
    }

    void fix(const std::string& input, Code code)
    {
        result.components.push_back(constantMode("int", input, std::to_string(code)));
    }

    void fix(const std::string& input, const Codes4& codes)
    {
        std::string value = "ivec4(";
        for (const Code& code : codes) value.append(std::to_string(code)).append(&code == &codes.back() ? ")" : ", ");
        result.components.push_back(constantMode("ivec4", input, value));
    }

    void selectEdgePlacement()
    {
        const Configuration& c = _configuration;
        add("edgeEnds");
        fix("verticesPerEdge", c.edges.vertices);
        if (c.edges.ofPolygons) add("edgeFacing");
        if (c.edges.culled) add("edgeCulling");
        if (c.edges.offset) addFor(StateAttribute::POLYGONOFFSET, "edgeOffset");
        if (!c.edges.isRibbon()) return;
        add("wideLine");
        fix("smoothLines", c.edges.smooth);
    }

    /// Which pixels a primitive covers, and how much of each.
    void selectCoverage()
    {
        const Configuration& c = _configuration;
        if (c.polygonStipple) addFor(StateAttribute::POLYGONSTIPPLE, "polygonStipple");
        if (c.edges.stippled) add("stippleRuler");
        if (c.edges.stippled) addFor(StateAttribute::LINESTIPPLE, "lineStipple");
        if (c.edges.isRibbon()) add("ribbonTrim");
        if (c.edges.smooth) add("smoothLine");
        if (!c.smoothPoints) return;
        add("smoothPoint");
        fix("pointFringe", 1);
    }

    void selectLighting()
    {
        const Configuration& c = _configuration;
        const bool exact = c.specializes(DisplaySettings::SPECIALIZE_LIGHTS);
        if (exact) fix("normalScaling", c.normalScaling);
        if (c.clampVertexColor) addFor(StateAttribute::CLAMPCOLOR, "clampColor");
        if (c.flat) addFor(StateAttribute::SHADEMODEL, "flatShading");
        if (!c.lighting) return;

        if (!_scene.empty()) fix("lightingEnabled", 1);
        addFor(StateAttribute::LIGHTMODEL, "lightModel");
        addFor(StateAttribute::MATERIAL, "material");
        if (c.draw.batching == DrawKind::MatricesAndMaterials) add("batchedMaterial");
        if (c.twoSided && !isReplaced(StateAttribute::MATERIAL, 0)) add("twoSided");
        for (unsigned i = 0; i < maxLights; ++i)
        {
            if (c.lights[i]) addFor(StateAttribute::LIGHT, "light", i);
            if (c.lights[i] && exact) fix("lightKind" + std::to_string(i), c.lights[i]);
        }
        if (!exact) return;
        fix("localViewer", c.localViewer);
        fix("separateSpecular", c.separateSpecular);
        fix("colorTracking", c.tracking);
    }

    void selectUnit(unsigned index)
    {
        const UnitConfiguration& unit = _configuration.units[index];
        const std::string number = std::to_string(index);
        if (unit.target || !_scene.empty()) add("vertexTexCoord", index);
        if (unit.generation != Codes4{})
        {
            addFor(StateAttribute::TEXGEN, "texGen", index);
            fix("texGenModes" + number, unit.generation);
        }
        if (unit.hasMatrix) addFor(StateAttribute::TEXMAT, "texMat", index);
        if (unit.sprite) addFor(StateAttribute::POINTSPRITE, "pointSprite", index);
        // With no texture, this is the only clamp that a colour above 1 meets.
        if (index == 0 && !unit.target && _configuration.clampFragmentColor && !_configuration.clampVertexColor)
            add("clampFragment", 0);
        if (!unit.target) return;

        selectSampling(unit, index);
        addFor(StateAttribute::TEXENV, unit.combines ? "texEnvCombine" : "texEnv", index);
        if (_configuration.clampFragmentColor) add("clampFragment", index);
        if (!_configuration.specializes(DisplaySettings::SPECIALIZE_TEXTURE_ENVIRONMENT)) return;
        fix("texEnvMode" + number, unit.environment);
        fix("textureFormat" + number, unit.format);
        fix("textureQuirks" + number, unit.quirks);
        if (!unit.combines) return;
        fix("colorCombiner" + number, unit.colorCombiner);
        fix("alphaCombiner" + number, unit.alphaCombiner);
    }

    void selectSampling(const UnitConfiguration& unit, unsigned index)
    {
        constexpr const char* colorSamplers[] = {"texture1D", "texture2D", "textureRectangle", "texture3D",
                                                 "textureCube"};
        constexpr const char* shadowSamplers[] = {"shadow1D", "shadow2D", "shadowRectangle"};
        auto target = TextureTarget(unit.target - 1);
        add("textureLookup", index);
        if (_isEs && (target == TextureTarget::Texture1D || target == TextureTarget::Rectangle))
        {
            add("lookupAs2D", index);
            target = TextureTarget::Texture2D;
        }
        addFor(StateAttribute::TEXTURE, (unit.shadow ? shadowSamplers : colorSamplers)[std::size_t(target)], index);
        if (unit.shadow) addFor(StateAttribute::TEXTURE, "shadowTexel", index);
        if (_isEs && target == TextureTarget::CubeMap && !_configuration.seamlessCubeMaps)
            addFor(StateAttribute::TEXTURE, "cubeSeams", index);
        if (!unit.border) return;
        add("borderShare", index);
        addFor(StateAttribute::TEXTURE, unit.shadow ? "shadowBorder" : "texelBorder", index);
    }

    void selectFragmentOperations()
    {
        const Configuration& c = _configuration;
        if (c.colorSum) add("colorSum");
        if (c.fog) addFor(StateAttribute::FOG, "fog");
        if (c.fog && c.specializes(DisplaySettings::SPECIALIZE_FOG))
        {
            fix("fogMode", c.fogMode);
            fix("fogSource", c.fogSource);
        }
        if (c.alphaTest) addFor(StateAttribute::ALPHAFUNC, "alphaTest");
        if (c.alphaTest && c.specializes(DisplaySettings::SPECIALIZE_ALPHA_TEST)) fix("alphaFunction", c.alphaFunction);
    }

    /// OpenGL clips against every enabled plane, so the distances serve only if the built-in modes write them all.
    void selectClipping()
    {
        const auto preventsDistances = [](const SceneComponent& entry) {
            for (unsigned i = 0; i < entry.component->getNumShaders(); ++i)
                if (entry.enabled && entry.component->getShader(i)->getType() == Shader::GEOMETRY) return true;
            return entry.slot.first == StateAttribute::CLIPPLANE;
        };
        result.usesClipDistances = !_isEs && std::ranges::none_of(_scene, preventsDistances);
        for (unsigned i = 0; i < maxClipPlanes; ++i)
            if (_configuration.clipPlanes >> i & 1)
                addFor(StateAttribute::CLIPPLANE, result.usesClipDistances ? "clipPlane" : "clipPlaneByDiscard", i);
    }

    const Configuration& _configuration;
    const SceneComponents& _scene;
    bool _isEs;
};
} // namespace

Selection selectModes(const Configuration& configuration, const SceneComponents& scene, bool isEs)
{
    ModeSelector selector(configuration, scene, isEs);
    selector.selectAll();
    return std::move(selector.result);
}

Selection selectFallbackModes(const Configuration& configuration)
{
    const SceneComponents none;
    ModeSelector selector(configuration, none, false);
    selector.selectPlacement();
    return std::move(selector.result);
}
} // namespace osg::pipeline
