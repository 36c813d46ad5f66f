#include "StagePieces.h"

#include "osg/shaders/GlslText.h"
#include "osg/util/WarnOnce.h"

#include <algorithm>

namespace osg::composition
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
    return type.starts_with("int") || type.starts_with("uint") || type.starts_with("ivec") || type.starts_with("uvec");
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

        head.addCode(Shader::VARS, declarations());
        if (_stage == VertexStage)
        {
            head.addCode(Shader::VARS, "invariant gl_Position;");
            tail.addCode(Shader::MAIN, stores());
        }
        if (_stage == GeometryStage) writeGeometryFrame(head, tail, primitiveSize);
        if (_stage == FragmentStage)
        {
            head.addCode(Shader::INIT, loads("", true));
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
        Shader& piece = *_pieces.emplace_back(new Shader(stageTypes[_stage]));
        piece.setName(name);
        return piece;
    }

    void addStep(const Step& step)
    {
        for (const Port& input : step.inputs)
            if (input.provider < 0) addDefault(step, input);

        Shader& piece = addPiece(step.name);
        for (const Shader::Phase phase : {Shader::FUNCTION, Shader::VARS, Shader::INIT})
            piece.setCode(phase, step.code[phase]);
        const std::string& main = step.code[Shader::MAIN];
        if (!step.afterMain.empty()) piece.addCodeInjection(2, step.afterMain);
        if (main.empty()) return;
        piece.setCode(Shader::MAIN, main);
        if (step.injected) return;
        // A scope of its own keeps each mode's local variables from clashing with another's.
        _pieces.insert(_pieces.end() - 1, new Shader(stageTypes[_stage]))->get()->setCode(Shader::MAIN, "{");
        addPiece("").setCode(Shader::MAIN, "}");
    }

    void addDefault(const Step& step, const Port& input)
    {
        const bool declared = !input.defaultValue.empty();
        if (!declared)
            warnOnce("Shader mode \"" + step.name + "\" reads \"" + input.name +
                     "\", which no mode provides and which has no default, so it is 0");
        const std::string value = declared ? input.defaultValue : input.type + "(0)";
        addPiece(step.name + ", default of " + input.name).setCode(Shader::MAIN, input.name + " = " + value + ';');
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
        for (const auto& [name, variable] : _variables)
        {
            const auto declare = [&text, &type = variable.type](const char* qualifiers, const std::string& declared) {
                text.append(qualifiers).append(type).append(" ").append(declared) += ";\n";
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
        for (const auto& [name, variable] : _variables)
            if (variable.imported && (includeWritten || !variable.written))
                text.append(name).append(" = ").append(incoming(name)).append(subscript) += ";\n";
        return text;
    }

    std::string stores() const
    {
        std::string text;
        for (const auto& [name, variable] : _variables)
            if (variable.exported) text.append(outgoing(name)).append(" = ").append(name) += ";\n";
        return text;
    }

    bool mentioned(std::string_view word) const
    {
        return std::ranges::any_of(_steps, [word](const Step* step) { return step->mentions(word); });
    }

    bool declared(std::string_view word) const
    {
        return std::ranges::any_of(_steps,
                                   [word](const Step* s) { return glsl::mentions(s->code[Shader::VARS], word); });
    }

    /// Code that emits nothing runs once for each vertex. Code that does runs once for the primitive, and each
    /// EmitVertex moves on to the next vertex for the values that the stage does not write.
    void writeGeometryFrame(Shader& head, Shader& tail, unsigned primitiveSize) const
    {
        const std::string size = std::to_string(primitiveSize);
        const std::string input = std::array{"points", "lines", "triangles"}[primitiveSize - 1];
        const std::string output = std::array{"points", "line_strip", "triangle_strip"}[primitiveSize - 1];
        if (!declared("in")) head.addCode(Shader::VARS, "layout(" + input + ") in;");
        if (!declared("max_vertices"))
            head.addCode(Shader::VARS, "layout(" + output + ", max_vertices = " + size + ") out;");
        head.addCode(Shader::VARS,
                     "invariant gl_Position;\nconst int osg_VertexCount = " + size + ";\nint osg_VertexIndex;");

        const auto writesPointSize = [](const Step* s) {
            return s->stage == VertexStage && s->mentions("gl_PointSize");
        };
        std::string builtIns = "gl_Position = gl_in[i].gl_Position;\n";
        if (std::ranges::any_of(_graph.order(), writesPointSize))
            builtIns += "#ifndef GL_ES\ngl_PointSize = gl_in[i].gl_PointSize;\n#endif\n";
        head.addCode(Shader::FUNCTION,
                     "void osg_loadVertex(int i)\n{\nosg_VertexIndex = i;\n" + builtIns + loads("[i]", true) + "}\n");
        head.addCode(Shader::FUNCTION, "void osg_emitVertex()\n{\n" + stores() + "EmitVertex();\n" +
                                           "int i = (osg_VertexIndex + 1) % osg_VertexCount;\nosg_VertexIndex = i;\n" +
                                           builtIns + loads("[i]", false) + "}\n");
        head.addCode(Shader::INIT, "osg_loadVertex(0);");
        if (mentioned("osg_emitVertex")) return;
        head.addCode(Shader::MAIN, "for (int osg_i = 0; osg_i < osg_VertexCount; ++osg_i)\n{\nosg_loadVertex(osg_i);");
        tail.addCode(Shader::MAIN, "osg_emitVertex();\n}\nEndPrimitive();");
    }

    /// osg_FragColor goes to every draw buffer, as gl_FragColor does. ES promises four buffers, OpenGL eight.
    void writeColorOutputs(Shader& head, Shader& tail) const
    {
        const bool usesColor = mentioned("osg_FragColor"), usesData = mentioned("osg_FragData");
        if (!usesColor && !usesData) return;
        head.addCode(Shader::VARS, "#ifdef GL_ES\nlayout(location = 0) out vec4 osg_FragData[4];\n#else\n"
                                   "layout(location = 0) out vec4 osg_FragData[8];\n#endif");
        if (usesData)
        {
            head.addCode(Shader::VARS, "#define osg_FragColor osg_FragData[0]");
            return;
        }
        head.addCode(Shader::VARS, "vec4 osg_FragColor;");
        tail.addCode(Shader::MAIN,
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
} // namespace osg::composition
