#include "ModeStep.h"

#include "osg/shaders/GlslText.h"

#include <algorithm>

namespace osg
{
namespace composition
{
namespace
{
/// Lets modes use the spellings of old GLSL, which is what their authors know from stock.
std::string modernize(const std::string& code, Shader::Type stage)
{
    glsl::Renames renames = {{"gl_FragColor", "osg_FragColor"}, {"gl_FragData", "osg_FragData"},
                             {"EmitVertex", "osg_emitVertex"},  {"attribute", "in"},
                             {"texture1D", "texture"},          {"texture2D", "texture"},
                             {"texture3D", "texture"},          {"textureCube", "texture"},
                             {"texture2DRect", "texture"},      {"texture2DProj", "textureProj"},
                             {"texture2DLod", "textureLod"}};
    renames["varying"] = stage == Shader::VERTEX ? "out" : "in";
    return glsl::rename(code, renames);
}

void appendCode(std::string& to, const std::string& code)
{
    if (!to.empty() && !code.empty() && to.back() != '\n') to += '\n';
    to += code;
}

/// All of a component's code for one stage, and apart from it the pieces for main() by position.
struct StageCode
{
    Step step;
    Shader::CodeInjectionMap mainPieces;
    bool present = false;
};

StageCode gatherCode(const ShaderComponent& component, Shader::Type type)
{
    const ShaderMode* mode = dynamic_cast<const ShaderMode*>(&component);
    const auto prepared = [&](const std::string& code) { return modernize(mode ? mode->expand(code) : code, type); };

    StageCode result;
    Step& step = result.step;
    step.component = &component;
    step.name = mode ? mode->getFullName() : component.getName();
    if (step.name.empty()) step.name = "unnamed";
    step.floating = type == Shader::UNDEFINED;
    step.stage = type == Shader::FRAGMENT ? FragmentStage : type == Shader::GEOMETRY ? GeometryStage : VertexStage;
    for (unsigned i = 0; i < component.getNumShaders(); ++i)
    {
        const Shader& shader = *component.getShader(i);
        if (shader.getType() != type) continue;
        result.present = true;
        for (const auto& injection : injectionsOf(shader))
        {
            const std::string code = prepared(injection.second);
            if (injection.first < 0)
                appendCode(step.code[ShaderMode::VARS], code);
            else if (injection.first > 1)
                appendCode(step.afterMain, code);
            else
                result.mainPieces.emplace(injection.first, code);
        }
        appendCode(step.code[ShaderMode::FUNCTION], prepared(shader.getShaderSource()));
        for (const Phase phase : {ShaderMode::FUNCTION, ShaderMode::VARS, ShaderMode::INIT})
            appendCode(step.code[phase], prepared(codeOf(shader, phase)));
        const std::string main = codeOf(shader, ShaderMode::MAIN);
        if (!main.empty()) result.mainPieces.emplace(1, prepared(main));
    }
    return result;
}

constexpr Shader::Type composedTypes[] = {Shader::VERTEX, Shader::UNDEFINED, Shader::GEOMETRY, Shader::FRAGMENT};

Port portOf(const ShaderMode& mode, const ShaderMode::Value& value)
{
    std::string type = value.type;
    const bool flat = glsl::takeWord(type) == "flat";
    return {flat ? type : value.type, mode.expand(value.name), mode.expand(value.defaultValue), flat};
}

/// A value belongs to each stage whose code names it, or else to the last.
void distributeValues(const ShaderMode& mode, std::vector<Step>& steps)
{
    const auto stagesOf = [&steps](const Port& port) -> std::vector<Step*> {
        std::vector<Step*> users;
        for (Step& step : steps)
            if (steps.size() > 1 && step.mentions(port.name)) users.push_back(&step);
        if (users.empty()) users.push_back(&steps.back());
        return users;
    };
    for (const ShaderMode::Value& value : mode.getInputs())
    {
        const Port port = portOf(mode, value);
        for (Step* step : stagesOf(port)) step->inputs.push_back(port);
    }
    for (const ShaderMode::Value& value : mode.getOutputs())
    {
        const Port port = portOf(mode, value);
        const std::vector<Step*> users = stagesOf(port);
        for (Step* step : users)
        {
            step->outputs.push_back(port);
            // A later stage carries on with what the mode made in an earlier one.
            if (step != users.front() && !step->reads(port.name)) step->inputs.push_back(port);
        }
    }
}

std::vector<Step> stepsOfMode(const ShaderMode& mode)
{
    std::vector<Step> steps;
    for (const Shader::Type type : composedTypes)
    {
        StageCode code = gatherCode(mode, type);
        if (!code.present && !(steps.empty() && type == Shader::FRAGMENT)) continue;
        for (const auto& piece : code.mainPieces) appendCode(code.step.code[ShaderMode::MAIN], piece.second);
        code.step.position = mode.getPosition();
        code.step.root = mode.getOutputs().empty();
        steps.push_back(std::move(code.step));
    }
    distributeValues(mode, steps);
    return steps;
}

std::vector<Step> stepsOfPlainComponent(const ShaderComponent& component)
{
    std::vector<Step> steps;
    for (const Shader::Type type : composedTypes)
    {
        StageCode code = gatherCode(component, type);
        if (!code.present) continue;
        code.step.root = true;
        steps.push_back(code.step);
        code.step.injected = true;
        code.step.afterMain.clear();
        for (const auto& piece : code.mainPieces)
        {
            code.step.position = piece.first;
            code.step.code = {{"", "", "", piece.second}};
            steps.push_back(code.step);
        }
    }
    return steps;
}

bool touchesColorOutput(const Step& step) { return step.mentions("osg_FragColor") || step.mentions("osg_FragData"); }

bool isColorRoot(const Step& step)
{
    return step.root && step.stage == FragmentStage && !step.inputs.empty() &&
           (touchesColorOutput(step) || glsl::mentions(step.code[ShaderMode::VARS], "out"));
}

void keepNearestColorRoot(std::vector<Step>& steps)
{
    std::vector<const ShaderComponent*> roots;
    for (const Step& step : steps)
        if (isColorRoot(step)) roots.push_back(step.component);
    if (roots.empty())
    {
        Step purple;
        purple.name = "no root";
        purple.position = 0;
        purple.stage = FragmentStage;
        purple.code[ShaderMode::MAIN] = "osg_FragColor = vec4(1.0, 0.0, 1.0, 1.0);";
        purple.root = true;
        steps.push_back(purple);
        return;
    }
    roots.pop_back();
    const auto isReplaced = [&](const Step& step) { return std::count(roots.begin(), roots.end(), step.component); };
    steps.erase(std::remove_if(steps.begin(), steps.end(), isReplaced), steps.end());
}

/// Injected code declares nothing, so it is taken to change each value that it names.
void connectInjections(std::vector<Step>& steps)
{
    std::map<std::string, std::string> types;
    std::vector<Step*> injections;
    for (Step& step : steps)
    {
        for (const Port& port : step.outputs) types.emplace(port.name, port.type);
        if (step.injected) injections.push_back(&step);
    }
    std::stable_sort(injections.begin(), injections.end(),
                     [](const Step* a, const Step* b) { return a->position < b->position; });

    bool late[StageCount] = {};
    for (Step* step : injections)
    {
        late[step->stage] |= step->mentions("gl_Position") || touchesColorOutput(*step);
        step->late = late[step->stage];
        for (const auto& value : types)
        {
            const std::string &name = value.first, &type = value.second;
            if (!step->mentions(name)) continue;
            step->inputs.emplace_back(type, name, type + "(0)");
            if (!step->late) step->outputs.emplace_back(type, name, "");
        }
    }
}

bool hasPort(const std::vector<Port>& ports, const std::string& name)
{
    return std::any_of(ports.begin(), ports.end(), [&name](const Port& port) { return port.name == name; });
}
} // namespace

bool Step::mentions(const std::string& word) const
{
    return glsl::mentions(afterMain, word) || std::any_of(code.begin(), code.end(), [&word](const std::string& text) {
               return glsl::mentions(text, word);
           });
}

bool Step::reads(const std::string& value) const { return hasPort(inputs, value); }

bool Step::writes(const std::string& value) const { return hasPort(outputs, value); }

std::vector<Step> splitIntoSteps(const ShaderComponents& components)
{
    std::vector<Step> steps;
    for (auto next = components.begin(); next != components.end(); ++next)
    {
        // One component in several slots counts once, at its nearest.
        if (!*next || std::find(next + 1, components.end(), *next) != components.end()) continue;
        const ShaderMode* mode = dynamic_cast<const ShaderMode*>(*next);
        for (Step& step : mode ? stepsOfMode(*mode) : stepsOfPlainComponent(**next)) steps.push_back(std::move(step));
    }
    keepNearestColorRoot(steps);
    connectInjections(steps);
    return steps;
}
} // namespace composition
} // namespace osg
