#include <osg/ScriptEngine>

#include <osg/Node>

namespace osg
{

Script::Script() = default;
Script::Script(const std::string& language, const std::string& text) : _language(language), _script(text) {}
Script::Script(const Script& other, const CopyOp& copyop)
    : Object(other, copyop), _language(other._language), _script(other._script)
{}
Script::~Script() = default;

void Script::setLanguage(const std::string& language)
{
    _language = language;
    dirty();
}

void Script::setScript(const std::string& text)
{
    _script = text;
    dirty();
}

ScriptEngine::ScriptEngine(const std::string& language) : _language(language) { _name = language; }
ScriptEngine::~ScriptEngine() = default;

bool ScriptEngine::run(Script* script)
{
    Parameters inputs, outputs;
    return run(script, "", inputs, outputs);
}

ScriptNodeCallback::ScriptNodeCallback(Script* script, const std::string& entryPoint)
    : _script(script), _entryPoint(entryPoint)
{}

ScriptNodeCallback::ScriptNodeCallback(const ScriptNodeCallback& other, const CopyOp& copyop)
    : Object(other, copyop), Callback(other, copyop), NodeCallback(other, copyop), _script(other._script),
      _entryPoint(other._entryPoint)
{}

ScriptNodeCallback::~ScriptNodeCallback() = default;

ScriptEngine* ScriptNodeCallback::getScriptEngine(NodePath& nodePath)
{
    if (!_script) return nullptr;
    for (Node* node : nodePath)
        if (auto* engine = dynamic_cast<ScriptEngine*>(getUserObject(node, _script->getLanguage()))) return engine;
    return nullptr;
}

void ScriptNodeCallback::operator()(Node* node, NodeVisitor* visitor)
{
    if (ScriptEngine* engine = getScriptEngine(visitor->getNodePath()))
    {
        // The visitor may live on the stack, so the arguments must not hold its last reference.
        visitor->ref();
        Parameters inputs{node, visitor}, outputs;
        engine->run(_script.get(), _entryPoint, inputs, outputs);
        inputs.clear();
        outputs.clear();
        visitor->unref_nodelete();
    }
    traverse(node, visitor);
}

} // namespace osg
