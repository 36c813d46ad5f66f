#include "ChildPrograms.h"

#include "LineStyle.h"
#include "osg/shaders/GlslText.h"

#include <osg/GLExtensions>
#include <osg/Program>
#include <osg/observer_ptr>

#include <algorithm>

namespace osgFX
{
namespace
{
/// Whether each mention of gl_Position is in one of the statements that do what fixed function does.
bool placesVerticesAsUsual(const osg::Shader& shader)
{
    if (shader.getType() == osg::Shader::FRAGMENT) return true;
    if (shader.getType() != osg::Shader::VERTEX) return false;

    constexpr std::string_view usual[] = {"=ftransform();", "=gl_ModelViewProjectionMatrix*gl_Vertex;",
                                          "=gl_ProjectionMatrix*gl_ModelViewMatrix*gl_Vertex;",
                                          "=osg_ModelViewProjectionMatrix*osg_Vertex;",
                                          "=osg_ProjectionMatrix*osg_ModelViewMatrix*osg_Vertex;"};
    constexpr std::string_view position = "gl_Position";
    std::string code;
    for (const osg::glsl::Token& token : osg::glsl::tokenize(shader.getShaderSource())) code += token.text;
    for (std::size_t at = code.find(position); at != std::string::npos; at = code.find(position, at + 1))
    {
        const std::string_view rest = std::string_view(code).substr(at + position.size());
        if (std::ranges::none_of(usual, [&](std::string_view form) { return rest.starts_with(form); })) return false;
    }
    return true;
}

osg::ref_ptr<osg::StateSet> makeLineProgramState(const osg::Program& original)
{
    const osg::ref_ptr<osg::Program> program = new osg::Program(original);
    program->setProgramBinary(nullptr);
    for (unsigned i = program->getNumShaders(); i-- > 0;)
        if (program->getShader(i)->getType() == osg::Shader::FRAGMENT) program->removeShader(program->getShader(i));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT,
                                       "uniform vec4 osgFX_LineColor;\n"
                                       "void main() { gl_FragColor = vec4(osgFX_LineColor.rgb, 1.0); }\n"));
    osg::ref_ptr<osg::StateSet> stateset = new osg::StateSet;
    stateset->setAttribute(program, osg::StateAttribute::PROTECTED);
    return stateset;
}

/// What has been found out about each Program. It keeps nothing alive: state graphs own the StateSets while they draw.
class LineProgramTable
{
public:
    /// Null for a Program that does not move its vertices.
    osg::ref_ptr<osg::StateSet> stateFor(const osg::Program& program)
    {
        const std::lock_guard lock(_mutex);
        const std::uint64_t revisions = sumOfRevisions(program);
        if (const auto known = _entries.find(&program);
            known == _entries.end() || !known->second.program.valid() || known->second.revisions != revisions)
        {
            std::erase_if(_entries, [](const auto& entry) { return !entry.second.program.valid(); });
            _entries[&program] = {&program, revisions, movesVertices(program), {}};
        }

        Entry& entry = _entries[&program];
        osg::ref_ptr<osg::StateSet> stateset;
        if (entry.moves && !entry.stateset.lock(stateset)) entry.stateset = stateset = makeLineProgramState(program);
        return stateset;
    }

private:
    struct Entry
    {
        osg::observer_ptr<const osg::Program> program;
        std::uint64_t revisions = 0;
        bool moves = false;
        osg::observer_ptr<osg::StateSet> stateset;
    };

    static std::uint64_t sumOfRevisions(const osg::Program& program)
    {
        std::uint64_t sum = 0;
        for (unsigned i = 0; i < program.getNumShaders(); ++i) sum += program.getShader(i)->getRevision() + 1;
        return sum;
    }

    static bool movesVertices(const osg::Program& program)
    {
        for (unsigned i = 0; i < program.getNumShaders(); ++i)
            if (!placesVerticesAsUsual(*program.getShader(i))) return true;
        return false;
    }

    std::mutex _mutex;
    std::map<const osg::Program*, Entry> _entries;
};

using ProgramInForce = const osg::StateSet::RefAttributePair*;

/// As State would work it out if there were no line passes.
ProgramInForce programBelow(ProgramInForce above, const osg::StateSet* stateset)
{
    const ProgramInForce own = stateset ? stateset->getAttributePair(osg::StateAttribute::PROGRAM) : nullptr;
    if (!own || isLinePass(*stateset)) return above;
    const bool overruled =
        above && (above->second & osg::StateAttribute::OVERRIDE) && !(own->second & osg::StateAttribute::PROTECTED);
    return overruled ? above : own;
}

ProgramInForce programAt(const osgUtil::StateGraph* graph)
{
    return graph ? programBelow(programAt(graph->_parent), graph->getStateSet()) : nullptr;
}

void redirectLeaves(osgUtil::StateGraph& graph, const osg::Program& program, unsigned contextID)
{
    static LineProgramTable table;
    const osg::ref_ptr<osg::StateSet> stateset = table.stateFor(program);
    // Under a Program, ES cannot leave out the edges of the faces that a pass culls.
    const osg::GLExtensions* gl = stateset ? osg::GLExtensions::Get(contextID, false) : nullptr;
    if (!gl || gl->isEsProfile) return;

    // A leaf takes its state from its parent. It stays listed here too, where its bin looks for it.
    osgUtil::StateGraph* redirected = graph.find_or_insert(stateset.get());
    for (auto leaf = graph._leaves.rbegin(); leaf != graph._leaves.rend() && (*leaf)->_parent == &graph; ++leaf)
        redirected->addLeaf(leaf->get());
}

void visitGraph(osgUtil::StateGraph& graph, ProgramInForce inForce, unsigned contextID)
{
    for (const auto& [stateset, child] : graph._children)
        visitGraph(*child, programBelow(inForce, stateset), contextID);
    if (!inForce || graph.leaves_empty() || (inForce->second & osg::StateAttribute::PROTECTED)) return;
    if (const auto* program = dynamic_cast<const osg::Program*>(inForce->first.get()))
        redirectLeaves(graph, *program, contextID);
}
} // namespace

void keepMovingPrograms(osgUtil::StateGraph& linePass, unsigned contextID)
{
    visitGraph(linePass, programAt(&linePass), contextID);
}
} // namespace osgFX
