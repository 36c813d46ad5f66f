#include "Surroundings.h"

#include "Declarations.h"
#include "EdgeCode.h"
#include "osg/pipeline/BuiltInModes.h"
#include "osg/pipeline/FixedFunctionState.h"

#include <algorithm>

namespace osg::oldglsl
{
namespace
{
std::string element(const std::string& array, unsigned index) { return array + '[' + std::to_string(index) + ']'; }

/// A built-in fragment mode as a function of the colour, and of the other inputs that have no default.
std::string modeAsFunction(const char* name)
{
    const ShaderMode& mode = *pipeline::builtInMode(name);
    std::string parameters = "inout vec4 color", locals;
    for (const ShaderMode::Value& input : mode.getInputs())
        if (!input.defaultValue.empty())
            locals += input.type + ' ' + input.name + " = " + input.defaultValue + ";\n";
        else if (input.name != "color")
            parameters += ", " + input.type + ' ' + input.name;
    const Shader& code = *mode.getShader(0);
    return code.getCode(Shader::VARS) + '\n' + code.getCode(Shader::FUNCTION) + "\nvoid osg_" + name + '(' +
           parameters + ")\n{\n" + locals + code.getCode(Shader::MAIN) + "\n}\n";
}

/// The vec4 that a shader declares for the first draw buffer, or nothing.
std::string firstOutputOf(const Unit& unit, const Target& target)
{
    const TokenEditor tokens(unit.body);
    for (const Declaration& declaration : globalDeclarations(tokens))
    {
        if (!declaration.hasQualifier(tokens, "out") || tokens[declaration.type] != "vec4") continue;
        const std::vector<double> location = evaluate(declaration.location(tokens), unit.macros);
        for (const Declarator& declarator : declaration.declarators)
        {
            const std::string name(tokens[declarator.name]);
            const auto bound = target.outputLocations.find(name);
            if (!location.empty() ? location[0] == 0 : bound == target.outputLocations.end() || bound->second == 0)
                return tokens[declarator.name + 1] == "[" ? element(name, 0) : name;
        }
    }
    return {};
}

class Surrounder
{
public:
    Surrounder(std::span<const Unit> units, Shader::Type stage, const Target& target, const Variation& variation)
        : _units(units), _stage(stage), _target(target), _variation(variation),
          _lastPlacingStage(hasStage(units, Shader::GEOMETRY)         ? Shader::GEOMETRY
                            : hasStage(units, Shader::TESSEVALUATION) ? Shader::TESSEVALUATION
                                                                      : Shader::VERTEX),
          _texCoordCount(elementsUsed(units, "gl_TexCoord", pipeline::maxTextureUnits))
    {}

    Surroundings write()
    {
        if (_stage == Shader::VERTEX) giveInitialValues();
        if (_stage == _lastPlacingStage) finishVertex();
        if (_stage == Shader::VERTEX && _variation.edges.vertices) placeEdge();
        if (_stage == Shader::FRAGMENT) surroundFragment();
        if ((_start.empty() && _finish.empty()) || !uses("main")) return std::move(_result);

        if (_stage == Shader::GEOMETRY)
        {
            _result.renames["EmitVertex"] = builtInPrefix + "emitVertex";
            _result.before += "void osg_gl_emitVertex();\n";
            _result.after = "void osg_gl_emitVertex()\n{\n" + _finish + "EmitVertex();\n}\n";
            return std::move(_result);
        }
        _result.renames["main"] = builtInPrefix + "main";
        _result.after += "void main()\n{\n" + _start + "osg_gl_main();\n" + _finish + "}\n";
        return std::move(_result);
    }

private:
    bool uses(std::string_view word) const { return mentions(_units, _stage, word); }
    bool isPlaced(std::string_view word) const { return mentions(_units, _lastPlacingStage, word); }
    bool isRead(std::string_view word) const { return mentions(_units, Shader::FRAGMENT, word); }

    /// Shaders often write only part of a coordinate, and fixed function then divides by the rest.
    void giveInitialValues()
    {
        for (unsigned i = 0; i < _texCoordCount; ++i)
            _start += element("gl_TexCoord", i) + " = vec4(0.0, 0.0, 0.0, 1.0);\n";
        if (isRead("gl_Color") && !uses("gl_FrontColor")) _start += "gl_FrontColor = gl_Color;\n";
        if (isRead("gl_SecondaryColor") && !uses("gl_FrontSecondaryColor"))
            _start += "gl_FrontSecondaryColor = vec4(0.0);\n";
        if (isRead("gl_FogFragCoord") && !uses("gl_FogFragCoord")) _start += "gl_FogFragCoord = 0.0;\n";
    }

    void finishVertex()
    {
        for (const std::string color :
             {"gl_FrontColor", "gl_BackColor", "gl_FrontSecondaryColor", "gl_BackSecondaryColor"})
            if (_variation.clampsColors && uses(color))
                _finish.append(color).append(" = clamp(").append(color) += ", 0.0, 1.0);\n";
        if (_variation.points) sizePoint();
        if (!_variation.clipPlanes || uses("gl_ClipDistance")) return;
        if (!uses("gl_ClipVertex")) _finish += "gl_ClipVertex = gl_ProjectionMatrixInverse * gl_Position;\n";
        for (unsigned i = 0; i < pipeline::maxClipPlanes && !_target.isEs; ++i)
            if (_variation.clipPlanes >> i & 1)
                _finish += element("gl_ClipDistance", i) + " = " + planeDistance(i) + ";\n";
    }

    void placeEdge()
    {
        _result.after = edgePlacement(_variation.edges);
        _finish += "osg_placeEdge(gl_Position);\n";
    }

    void coverEdge(const std::string& color)
    {
        _result.before += edgeCoverage(_variation.edges);
        _finish += "osg_coverEdge(" + color + ");\n";
        if (_variation.edges.ofPolygons) _result.renames["gl_FrontFacing"] = edgeFacesFront;
    }

    /// ES has no size but the shader's, and a round point needs a fringe.
    void sizePoint()
    {
        const bool hasOwnRules = std::ranges::any_of(
            _units, [this](const Unit& unit) { return unit.stage == _stage && (unit.isEs || unit.isGenerated); });
        const bool isSized = uses("gl_PointSize") && (_variation.programPointSize || hasOwnRules);
        _result.writesPointSize = isSized || _variation.smoothPoints;
        // In a later stage ES lacks even the variable.
        if (_target.isEs && _stage != Shader::VERTEX && !isSized) return;
        if (!isSized && (_target.isEs || _variation.smoothPoints)) _finish += "gl_PointSize = gl_Point.size;\n";
        if (_variation.smoothPoints) _finish += "gl_PointDiameter = gl_PointSize;\ngl_PointSize += 1.0;\n";
    }

    static std::string planeDistance(unsigned i) { return "dot(" + element("gl_ClipPlane", i) + ", gl_ClipVertex)"; }

    void surroundFragment()
    {
        for (const char* color : {"Color", "SecondaryColor"}) chooseSide(color);
        replaceBySprites();
        const std::string color = declareOutput();
        if (_target.isEs) clipByDiscard();
        const std::string pixel = color.empty() ? "osg_gl_unused" : color;
        if (color.empty() && (_variation.polygonStipple || _variation.smoothPoints || _variation.edges.vertices))
            _finish += "vec4 osg_gl_unused = vec4(1.0);\n";
        if (_variation.polygonStipple) applyMode("polygonStipple", pixel);
        if (_variation.edges.vertices) coverEdge(pixel);
        if (_variation.smoothPoints) applyMode("smoothPoint", pixel + ", gl_PointDiameter");
        if (_variation.alphaTest && !color.empty()) applyMode("alphaTest", color);
        _finish += _stores;
    }

    void chooseSide(const std::string& color)
    {
        if (!uses("gl_" + color)) return;
        const std::string front = "gl_Front" + color, back = "gl_Back" + color;
        const bool twoSided = _variation.twoSided && isPlaced(back);
        const std::string facesFront = _variation.edges.ofPolygons ? edgeFacesFront : "gl_FrontFacing";
        _result.renames["gl_" + color] = twoSided ? '(' + facesFront + " ? " + front + " : " + back + ')' : front;
    }

    void replaceBySprites()
    {
        // A core context turns sprites over itself.
        const bool flips = _target.isEs && _variation.spritesStartAtBottom;
        const std::string coordinate = flips ? "vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y)" : "gl_PointCoord";
        if (flips && uses("gl_PointCoord")) _result.renames["gl_PointCoord"] = coordinate;
        if (!_variation.spriteUnits || !uses("gl_TexCoord")) return;
        const std::string& copy = _result.renames["gl_TexCoord"] = builtInPrefix + "spriteCoord";
        _result.before += "vec4 " + element(copy, _texCoordCount) + ";\n";
        for (unsigned i = 0; i < _texCoordCount; ++i)
            _start +=
                element(copy, i) + " = " +
                (_variation.spriteUnits >> i & 1 ? "vec4(" + coordinate + ", 0.0, 1.0)" : element("gl_TexCoord", i)) +
                ";\n";
    }

    /// Returns the colour of the first draw buffer, or nothing. The old outputs become plain variables, since ES
    /// takes only constant subscripts on real ones.
    std::string declareOutput()
    {
        const bool writesAll = uses("gl_FragColor");
        if (!writesAll && !uses("gl_FragData"))
        {
            for (const Unit& unit : _units)
                if (std::string name = unit.stage == _stage ? firstOutputOf(unit, _target) : ""; !name.empty())
                    return name;
            return {};
        }
        const unsigned promised = _target.isEs ? 4 : 8;
        const unsigned count = writesAll ? promised : fragDataCount(promised);
        const std::string variable = builtInPrefix + (writesAll ? "FragColor" : "FragData");
        _result.renames[writesAll ? "gl_FragColor" : "gl_FragData"] = variable;
        _result.before += "vec4 " + (writesAll ? variable : element(variable, count)) +
                          ";\nlayout(location = 0) out vec4 " + element("osg_gl_outputs", count) + ";\n";
        for (unsigned i = 0; i < count; ++i)
            _stores += element("osg_gl_outputs", i) + " = " + (writesAll ? variable : element(variable, i)) + ";\n";
        return writesAll ? variable : element(variable, 0);
    }

    /// A constant subscript may ask for more buffers than every context has.
    unsigned fragDataCount(unsigned promised) const
    {
        constexpr unsigned unknown = 33;
        const unsigned count = elementsUsed(_units, "gl_FragData", unknown);
        return count == unknown ? promised : count;
    }

    void clipByDiscard()
    {
        const unsigned ownDistances = isPlaced("gl_ClipDistance") ? elementsUsed(_units, "gl_ClipDistance", 8) : 0;
        for (unsigned i = 0; i < pipeline::maxClipPlanes; ++i)
            if (_variation.clipPlanes >> i & 1 && (ownDistances == 0 || i < ownDistances))
                _finish +=
                    "if (" + (ownDistances ? element("gl_ClipDistance", i) : planeDistance(i)) + " < 0.0) discard;\n";
    }

    void applyMode(const char* name, const std::string& arguments)
    {
        _result.before += modeAsFunction(name);
        _finish.append("osg_").append(name).append("(").append(arguments) += ");\n";
    }

    std::span<const Unit> _units;
    Shader::Type _stage;
    const Target& _target;
    const Variation& _variation;
    Shader::Type _lastPlacingStage;
    unsigned _texCoordCount;
    std::string _start, _finish, _stores;
    Surroundings _result;
};
} // namespace

Surroundings surroundingsOf(std::span<const Unit> units, Shader::Type stage, const Target& target,
                            const Variation& variation)
{
    return Surrounder(units, stage, target, variation).write();
}
} // namespace osg::oldglsl
