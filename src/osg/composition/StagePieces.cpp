#include "StagePieces.h"

#include "osg/shaders/GlslText.h"
#include "osg/util/WarnOnce.h"

#include <algorithm>

namespace osg
{
namespace composition
{
namespace
{
struct Variable
{
    std::string type;
    bool flat = false;
    bool used = false, written = false; ///< by a step of this stage
    bool imported = false, exported = false;
};

bool isIntegerType(const std::string& type)
{
    const auto beginsWith = [&type](const char* prefix) { return type.rfind(prefix, 0) == 0; };
    return beginsWith("int") || beginsWith("uint") || beginsWith("ivec") || beginsWith("uvec");
}

class StageWriter
{
public:
    StageWriter(const ModeGraph& graph, Stage stage) : _graph(graph), _stage(stage)
    {
        for (const Step* step : graph.order())
        {
            _hasGeometryStage |= step->stage == GeometryStage;
            if (step->stage == stage) _steps.push_back(step);
            for (const Port& input : step->inputs) note(*step, input);
            for (const Port& output : step->outputs) note(*step, output).written |= step->stage == stage;
        }
    }

    std::vector<ref_ptr<Shader>> write(unsigned primitiveSize)
    {
        if (_stage == GeometryStage && !_hasGeometryStage) return {};
        Shader& head = addPiece("");
        for (const Step* step : _steps) addStep(*step);
        Shader& tail = addPiece("");

        addCode(head, ShaderMode::VARS, declarations());
        if (_stage == VertexStage)
        {
            addCode(head, ShaderMode::VARS, "invariant gl_Position;");
            addCode(tail, ShaderMode::MAIN, stores());
        }
        if (_stage == GeometryStage) writeGeometryFrame(head, tail, primitiveSize);
        if (_stage == FragmentStage)
        {
            addCode(head, ShaderMode::INIT, loads("", true));
            writeColorOutputs(head, tail);
        }
        return std::move(_pieces);
    }

private:
    Variable& note(const Step& step, const Port& port)
    {
        Variable& variable = _variables[port.name];
        variable.type = port.type;
        variable.flat |= port.flat || isIntegerType(port.type);
        variable.used |= step.stage == _stage;
        if (const Step* provider = _graph.providerOf(port))
        {
            variable.imported |= provider->stage < _stage && _stage <= step.stage;
            variable.exported |= provider->stage <= _stage && _stage < step.stage;
        }
        return variable;
    }

    Shader& addPiece(const std::string& name)
    {
        _pieces.emplace_back(new Shader(stageTypes[_stage]));
        _pieces.back()->setName(name);
        return *_pieces.back();
    }

    void addStep(const Step& step)
    {
        for (const Port& input : step.inputs)
            if (input.provider < 0) addDefault(step, input);

        Shader& piece = addPiece(step.name);
        for (const Phase phase : {ShaderMode::FUNCTION, ShaderMode::VARS, ShaderMode::INIT})
            setCode(piece, phase, step.code[phase]);
        const std::string& main = step.code[ShaderMode::MAIN];
        if (!step.afterMain.empty()) piece.addCodeInjection(2, step.afterMain);
        if (main.empty()) return;
        setCode(piece, ShaderMode::MAIN, main);
        if (step.injected) return;
        // A scope of its own keeps each mode's local variables from clashing with another's.
        setCode(**_pieces.insert(_pieces.end() - 1, new Shader(stageTypes[_stage])), ShaderMode::MAIN, "{");
        setCode(addPiece(""), ShaderMode::MAIN, "}");
    }

    void addDefault(const Step& step, const Port& input)
    {
        const bool declared = !input.defaultValue.empty();
        if (!declared)
            warnOnce("Shader mode \"" + step.name + "\" reads \"" + input.name +
                     "\", which no mode provides and which has no default, so it is 0");
        const std::string value = declared ? input.defaultValue : input.type + "(0)";
        setCode(addPiece(step.name + ", default of " + input.name), ShaderMode::MAIN, input.name + " = " + value + ';');
    }

    std::string incoming(const std::string& name) const
    {
        return (_stage == FragmentStage && _hasGeometryStage ? "osg_geometry_" : "osg_vertex_") + name;
    }
    std::string outgoing(const std::string& name) const
    {
        return (_stage == GeometryStage ? "osg_geometry_" : "osg_vertex_") + name;
    }

    std::string declarations() const
    {
        std::string text;
        for (const auto& entry : _variables)
        {
            const std::string& name = entry.first;
            const Variable& variable = entry.second;
            const auto declare = [&](const char* qualifiers, const std::string& declared) {
                text.append(qualifiers).append(variable.type).append(" ").append(declared) += ";\n";
            };
            if (variable.used || variable.imported) declare("", name);
            if (variable.imported)
                declare(variable.flat ? "flat in " : "in ", incoming(name) + (_stage == GeometryStage ? "[]" : ""));
            if (variable.exported) declare(variable.flat ? "flat out " : "out ", outgoing(name));
        }
        return text;
    }

    std::string loads(const char* subscript, bool includeWritten) const
    {
        std::string text;
        for (const auto& entry : _variables)
            if (entry.second.imported && (includeWritten || !entry.second.written))
                text.append(entry.first).append(" = ").append(incoming(entry.first)).append(subscript) += ";\n";
        return text;
    }

    std::string stores() const
    {
        std::string text;
        for (const auto& entry : _variables)
            if (entry.second.exported) text.append(outgoing(entry.first)).append(" = ").append(entry.first) += ";\n";
        return text;
    }

    bool mentioned(const std::string& word) const
    {
        return std::any_of(_steps.begin(), _steps.end(), [&word](const Step* step) { return step->mentions(word); });
    }

    bool declared(const std::string& word) const
    {
        return std::any_of(_steps.begin(), _steps.end(),
                           [&word](const Step* s) { return glsl::mentions(s->code[ShaderMode::VARS], word); });
    }

    /// Code that emits nothing runs once for each vertex. Code that does runs once for the primitive, and each
    /// EmitVertex moves on to the next vertex for the values that the stage does not write.
    void writeGeometryFrame(Shader& head, Shader& tail, unsigned primitiveSize) const
    {
        const std::string size = std::to_string(primitiveSize);
        const char *inputs[] = {"points", "lines", "triangles"},
                   *outputs[] = {"points", "line_strip", "triangle_strip"};
        const std::string input = inputs[primitiveSize - 1], output = outputs[primitiveSize - 1];
        if (!declared("in")) addCode(head, ShaderMode::VARS, "layout(" + input + ") in;");
        if (!declared("max_vertices"))
            addCode(head, ShaderMode::VARS, "layout(" + output + ", max_vertices = " + size + ") out;");
        addCode(head, ShaderMode::VARS,
                "invariant gl_Position;\nconst int osg_VertexCount = " + size + ";\nint osg_VertexIndex;");

        const auto writesPointSize = [](const Step* s) {
            return s->stage == VertexStage && s->mentions("gl_PointSize");
        };
        std::string builtIns = "gl_Position = gl_in[i].gl_Position;\n";
        if (std::any_of(_graph.order().begin(), _graph.order().end(), writesPointSize))
            builtIns += "#ifndef GL_ES\ngl_PointSize = gl_in[i].gl_PointSize;\n#endif\n";
        addCode(head, ShaderMode::FUNCTION,
                "void osg_loadVertex(int i)\n{\nosg_VertexIndex = i;\n" + builtIns + loads("[i]", true) + "}\n");
        addCode(head, ShaderMode::FUNCTION,
                "void osg_emitVertex()\n{\n" + stores() + "EmitVertex();\n" +
                    "int i = (osg_VertexIndex + 1) % osg_VertexCount;\nosg_VertexIndex = i;\n" + builtIns +
                    loads("[i]", false) + "}\n");
        addCode(head, ShaderMode::INIT, "osg_loadVertex(0);");
        if (mentioned("osg_emitVertex")) return;
        addCode(head, ShaderMode::MAIN,
                "for (int osg_i = 0; osg_i < osg_VertexCount; ++osg_i)\n{\nosg_loadVertex(osg_i);");
        addCode(tail, ShaderMode::MAIN, "osg_emitVertex();\n}\nEndPrimitive();");
    }

    /// osg_FragColor goes to every draw buffer, as gl_FragColor does. ES promises four buffers, OpenGL eight.
    void writeColorOutputs(Shader& head, Shader& tail) const
    {
        const bool usesColor = mentioned("osg_FragColor"), usesData = mentioned("osg_FragData");
        if (!usesColor && !usesData) return;
        addCode(head, ShaderMode::VARS,
                "#ifdef GL_ES\nlayout(location = 0) out vec4 osg_FragData[4];\n#else\n"
                "layout(location = 0) out vec4 osg_FragData[8];\n#endif");
        if (usesData)
        {
            addCode(head, ShaderMode::VARS, "#define osg_FragColor osg_FragData[0]");
            return;
        }
        addCode(head, ShaderMode::VARS, "vec4 osg_FragColor;");
        addCode(tail, ShaderMode::MAIN,
                "osg_FragData[0] = osg_FragData[1] = osg_FragData[2] = osg_FragData[3] = osg_FragColor;\n"
                "#ifndef GL_ES\n"
                "osg_FragData[4] = osg_FragData[5] = osg_FragData[6] = osg_FragData[7] = osg_FragColor;\n"
                "#endif");
    }

    const ModeGraph& _graph;
    Stage _stage;
    bool _hasGeometryStage = false;
    std::vector<const Step*> _steps;
    std::map<std::string, Variable> _variables;
    std::vector<ref_ptr<Shader>> _pieces;
};
} // namespace

std::vector<ref_ptr<Shader>> writeStage(const ModeGraph& graph, Stage stage, unsigned primitiveSize)
{
    return StageWriter(graph, stage).write(primitiveSize);
}
} // namespace composition
} // namespace osg
