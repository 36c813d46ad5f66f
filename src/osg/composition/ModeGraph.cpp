#include "ModeGraph.h"

#include <algorithm>
#include <tuple>

namespace osg
{
namespace composition
{
namespace
{
bool runsBefore(const Step& a, const Step& b)
{
    return std::tie(a.stage, a.late, a.position, a.name) < std::tie(b.stage, b.late, b.position, b.name);
}

std::string inQuotes(const std::string& name) { return '"' + name + '"'; }

std::vector<int> providersAnd(const Step& step, std::vector<int> others)
{
    for (const Port& input : step.inputs)
        if (input.provider >= 0) others.push_back(input.provider);
    return others;
}
} // namespace

ModeGraph::ModeGraph(std::vector<Step> steps)
    : _steps(std::move(steps)), _predecessors(_steps.size()), _kept(_steps.size())
{
    listWriters();
    placeFloatingSteps();
    std::stable_sort(_steps.begin(), _steps.end(), runsBefore);
    listWriters();
    sortWriters();
    linkInOrder();
    linkReaders();
    for (int i = 0; i < numSteps(); ++i)
        if (_steps[i].root) keep(i);
    checkTypes();
    orderOverwrites();
    if (_error.empty()) sortSteps();
}

void ModeGraph::listWriters()
{
    _writers.clear();
    for (int i = 0; i < numSteps(); ++i)
        for (const Port& output : _steps[i].outputs) _writers[output.name].push_back(i);
}

/// A floating step waits for the final form of what it only reads. In a value that it changes, it keeps its place
/// among the other floating steps.
Stage ModeGraph::earliestStage(const Step& step) const
{
    Stage stage = step.stage;
    for (const Port& input : step.inputs)
    {
        const auto writers = _writers.find(input.name);
        if (writers == _writers.end()) continue;
        for (const int index : writers->second)
        {
            const Step& writer = _steps[index];
            if (!step.writes(input.name) || (writer.floating && writer.position < step.position))
                stage = std::max(stage, writer.stage);
        }
    }
    return stage;
}

void ModeGraph::placeFloatingSteps()
{
    for (bool moved = true; moved;)
    {
        moved = false;
        for (Step& step : _steps)
        {
            if (!step.floating || earliestStage(step) == step.stage) continue;
            step.stage = earliestStage(step);
            moved = true;
        }
    }
    // A step with no inputs goes where it is first used, which saves a varying.
    for (Step& source : _steps)
    {
        if (!source.floating || !source.inputs.empty() || source.root) continue;
        source.stage = FragmentStage;
        for (const Port& output : source.outputs)
            for (const Step& user : _steps)
                if (user.reads(output.name)) source.stage = std::min(source.stage, user.stage);
    }
}

/// Steps that change a value need something to change, so whichever makes it goes before those of its stage.
void ModeGraph::sortWriters()
{
    for (auto& entry : _writers)
    {
        std::vector<int>& writers = entry.second;
        const auto maker =
            std::find_if(writers.begin(), writers.end(), [&](int i) { return !_steps[i].reads(entry.first); });
        if (maker == writers.end()) continue;
        const auto first =
            std::find_if(writers.begin(), maker, [&](int i) { return _steps[i].stage == _steps[*maker].stage; });
        std::rotate(first, maker, maker + 1);
    }
}

/// The links that leave no choice. A reader starts with the first writer; linkReaders() moves it on.
void ModeGraph::linkInOrder()
{
    int lastInjection = -1;
    for (int i = 0; i < numSteps(); ++i)
    {
        Step& step = _steps[i];
        if (step.injected && lastInjection >= 0) _predecessors[i].push_back(lastInjection);
        if (step.injected) lastInjection = i;
        for (Port& input : step.inputs)
        {
            const std::vector<int>& writers = _writers[input.name];
            const auto self = std::find(writers.begin(), writers.end(), i);
            if (self != writers.end())
                input.provider = self == writers.begin() ? -1 : *(self - 1);
            else if (!writers.empty() && _steps[writers.front()].stage <= step.stage)
                input.provider = writers.front();
        }
    }
}

/// A step that only reads a value sees it after every writer, except those that need the step's own results.
void ModeGraph::linkReaders()
{
    for (int i = 0; i < numSteps(); ++i)
        for (Port& input : _steps[i].inputs)
        {
            if (_steps[i].writes(input.name)) continue;
            for (const int writer : _writers[input.name])
                if (_steps[writer].stage <= _steps[i].stage && !needs(writer, i)) input.provider = writer;
        }
}

bool ModeGraph::needs(int step, int other) const
{
    std::vector<bool> seen(_steps.size());
    for (std::vector<int> open{step}; !open.empty();)
    {
        const int next = open.back();
        open.pop_back();
        if (next == other) return true;
        if (seen[next]) continue;
        seen[next] = true;
        for (const int earlier : providersAnd(_steps[next], _predecessors[next])) open.push_back(earlier);
    }
    return false;
}

void ModeGraph::keep(int step)
{
    if (_kept[step]) return;
    _kept[step] = true;
    for (const int provider : providersAnd(_steps[step], {})) keep(provider);
    // The stages of one mode may share varyings of their own.
    for (int i = 0; i < numSteps(); ++i)
        if (_steps[i].component == _steps[step].component) keep(i);
}

void ModeGraph::checkTypes()
{
    std::map<std::string, std::pair<const Step*, const Port*>> first;
    const auto check = [&](const Step& step, const Port& port) {
        const auto& earliest = first.emplace(port.name, std::make_pair(&step, &port)).first->second;
        const Step* owner = earliest.first;
        const Port* declared = earliest.second;
        if (declared->type != port.type && _error.empty())
            _error = "Shader mode " + inQuotes(step.name) + " declares " + inQuotes(port.name) + " as " + port.type +
                     ", but " + inQuotes(owner->name) + " declares it as " + declared->type;
    };
    for (std::size_t i = 0; i < _steps.size(); ++i)
        if (_kept[i])
            for (const std::vector<Port>* ports : {&_steps[i].inputs, &_steps[i].outputs})
                for (const Port& port : *ports) check(_steps[i], port);
}

/// Each value is one variable, so a writer waits for the writer before it and for all who read that one's result.
void ModeGraph::orderOverwrites()
{
    for (const auto& value : _writers)
    {
        int previous = -1;
        for (const int writer : value.second)
        {
            if (!_kept[writer]) continue;
            if (previous >= 0) _predecessors[writer].push_back(previous);
            for (int reader = 0; reader < numSteps(); ++reader)
                for (const Port& input : _steps[reader].inputs)
                    if (_kept[reader] && reader != writer && input.provider == previous && input.name == value.first)
                        _predecessors[writer].push_back(reader);
            previous = writer;
        }
    }
}

/// Always takes the first step that is ready, so that position and name decide whatever the links leave open.
void ModeGraph::sortSteps()
{
    std::vector<bool> done = _kept;
    done.flip();
    const auto ready = [&](std::size_t i) -> bool {
        if (done[i]) return false;
        const std::vector<int> earlier = providersAnd(_steps[i], _predecessors[i]);
        return std::all_of(earlier.begin(), earlier.end(), [&](int j) { return done[j]; });
    };
    for (std::size_t i = 0; i < _steps.size();)
    {
        if (!ready(i))
        {
            ++i;
            continue;
        }
        done[i] = true;
        _order.push_back(&_steps[i]);
        i = 0;
    }
    if (std::find(done.begin(), done.end(), false) != done.end()) reportCycle(done);
}

/// Every step that is left waits for another, so following them must come round.
void ModeGraph::reportCycle(const std::vector<bool>& done)
{
    std::vector<int> path;
    int step = static_cast<int>(std::find(done.begin(), done.end(), false) - done.begin());
    while (std::find(path.begin(), path.end(), step) == path.end())
    {
        path.push_back(step);
        const std::vector<int> earlier = providersAnd(_steps[step], _predecessors[step]);
        step = *std::find_if(earlier.begin(), earlier.end(), [&](int i) { return !done[i]; });
    }
    path.erase(path.begin(), std::find(path.begin(), path.end(), step));
    // The same cycle gives the same text, wherever it was entered.
    std::rotate(path.begin(), std::min_element(path.begin(), path.end()), path.end());
    _error = "Shader modes form a dependency cycle: ";
    for (const int member : path) _error += inQuotes(_steps[member].name) + " needs ";
    _error += inQuotes(_steps[path.front()].name);
}

std::string ModeGraph::describeTree() const
{
    std::string out;
    std::vector<bool> shown(_steps.size());
    for (const Step* step : _order)
        if (step->root) describe(static_cast<int>(step - _steps.data()), "", 0, shown, out);
    return out;
}

void ModeGraph::describe(int step, const std::string& link, int depth, std::vector<bool>& shown, std::string& out) const
{
    constexpr const char* stageNames[] = {" (vertex)", " (geometry)", " (fragment)"};
    out.append(2 * std::size_t(depth), ' ').append(link).append(_steps[step].name) += stageNames[_steps[step].stage];
    out += shown[step] && !_steps[step].inputs.empty() ? ", as above\n" : "\n";
    if (shown[step]) return;
    shown[step] = true;
    for (const Port& input : _steps[step].inputs)
        if (input.provider >= 0) describe(input.provider, input.name + " from ", depth + 1, shown, out);
}
} // namespace composition
} // namespace osg
