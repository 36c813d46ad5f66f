#include "ProgramCache.h"

#include "osg/batching/BatchVisibility.h"
#include "osg/composition/ComponentCode.h"

#include <osg/State>

#include <algorithm>

namespace osg::pipeline
{
namespace
{
std::uint64_t sumOfRevisions(const std::vector<ref_ptr<ShaderComponent>>& components)
{
    std::uint64_t sum = 0;
    for (const ref_ptr<ShaderComponent>& component : components) sum += component->getRevision();
    return sum;
}

bool couldSizePoints(const SceneComponent& entry)
{
    return composition::mentionsAny(composition::allCodeOf(*entry.component), {"pointSize", "gl_PointSize"});
}

Program::PerContextProgram* linkedObject(State& state, const Program* program)
{
    if (!program || program->isFixedFunction()) return nullptr;
    Program::PerContextProgram* object = program->getPCP(state);
    object->linkProgram(state);
    return object->isLinked() ? object : nullptr;
}
} // namespace

void ProgramCache::setSceneComponents(const SceneComponents& components)
{
    if (components == _scene) return;
    _scene = components;
    _sceneSignature.clear();
    for (const SceneComponent& entry : components)
        _sceneSignature.insert(_sceneSignature.end(), {entry.component->getSerialNumber() * 2 + entry.enabled,
                                                       std::uint64_t(entry.slot.first) << 32 | entry.slot.second});
    _configuration.sceneComponents = 0;
    if (!components.empty())
    {
        _sceneRecord = &_sceneRecords[_sceneSignature];
        if (_sceneRecord->number == 0) _sceneRecord->number = ++_lastSceneNumber;
        _configuration.sceneComponents = _sceneRecord->number;
    }
    _changed = ~PartSet(0);
}

DrawKind::Batching ProgramCache::batchingAllowedByScene()
{
    if (_scene.empty()) return DrawKind::MatricesAndMaterials;
    DrawKind::Batching& allowed = _sceneRecord->batching;
    if (std::exchange(_sceneRecord->checkedAt, Shader::getLatestRevision()) == Shader::getLatestRevision())
        return allowed;
    allowed = DrawKind::MatricesAndMaterials;
    for (const SceneComponent& entry : _scene)
        if (batching::couldNoticeBatch(*entry.component))
            allowed = DrawKind::Nothing;
        else if (batching::couldNoticeInstanceMaterials(*entry.component))
            allowed = std::min(allowed, DrawKind::Matrices);
    return allowed;
}

inline bool ProgramCache::follow(State& state, DrawKind draw, unsigned specialization)
{
    if (draw != _configuration.draw || specialization != _configuration.specialization)
    {
        _configuration.draw = draw;
        _configuration.specialization = specialization;
        _changed = ~PartSet(0);
    }
    if (!_changed) return false;
    _configuration.update(state.getFixedFunctionState(), std::exchange(_changed, 0));

    Entries::value_type*& recent = _recent[_configuration.hash() % _recent.size()];
    const std::size_t known = _entries.size();
    if (!recent || recent->first != _configuration) recent = &*_entries.try_emplace(_configuration).first;
    if (std::exchange(_current, recent) == recent) return false;
    _definesChanged = true;
    if (_entries.size() > known) return true;
    ++state.getShaderComposer()->getCounters().cacheHits;
    return false;
}

const ProgramCache::Entry& ProgramCache::resolve(State& state, DrawKind draw, unsigned specialization)
{
    const bool isNew = follow(state, draw, specialization);
    Entry& entry = _current->second;
    entry.lastUsedFrame = _frame;
    if (entry.checkedAt != Shader::getLatestRevision() || isNew)
    {
        const bool edited = entry.revisions != sumOfRevisions(entry.components);
        const bool needsProgram = isNew || edited || (entry.object && entry.object->needsLink());
        if (needsProgram) compose(state, entry);
        if (needsProgram || entry.awaitsUse) chooseObject(state, entry);
        entry.awaitsUse = false;
        entry.checkedAt = Shader::getLatestRevision();
    }
    if (std::exchange(_definesChanged, false) && entry.importsDefines) chooseObject(state, entry);
    return entry;
}

void ProgramCache::start(State& state, DrawKind draw, unsigned specialization)
{
    if (!follow(state, draw, specialization)) return;
    Entry& entry = _current->second;
    compose(state, entry);
    entry.awaitsUse = true;
    entry.checkedAt = Shader::getLatestRevision() - 1;
    if (!entry.program || entry.program->isFixedFunction()) return;
    // Finishing a link reads the defines, which would be other ones by then.
    if (entry.importsDefines) return entry.program->getPCP(state)->linkProgram(state);
    _started.emplace_back(entry.program->getPCP(state))->startLink(state);
}

void ProgramCache::finishStarted(State& state)
{
    for (const ref_ptr<Program::PerContextProgram>& object : std::exchange(_started, {})) object->linkProgram(state);
}

void ProgramCache::compose(State& state, Entry& entry) const
{
    const Selection selection = selectModes(_configuration, _scene, state.get<GLExtensions>()->isEsProfile);
    entry.components.assign(selection.components.begin(), selection.components.end());
    entry.revisions = sumOfRevisions(entry.components);
    entry.program = state.getShaderComposer()->getOrCreateProgram(selection.components);
    entry.importsDefines = entry.program && !entry.program->getShaderDefines().empty();
    entry.usesClipDistances = selection.usesClipDistances;
    entry.sceneSizesPoints = _configuration.points && std::ranges::any_of(_scene, couldSizePoints);
}

void ProgramCache::chooseObject(State& state, Entry& entry) const
{
    entry.object = linkedObject(state, entry.program.get());
    if (entry.object) return;
    entry.usesClipDistances = false;
    // The entry keeps the failed program, so that it is neither compiled nor reported again.
    const ref_ptr<Program> purple =
        state.getShaderComposer()->getOrCreateProgram(selectFallbackModes(_configuration).components);
    entry.object = linkedObject(state, purple.get());
    entry.fallback = purple;
}

void ProgramCache::advanceFrame(ShaderComposer& composer)
{
    const unsigned lifetime = composer.getMaxUnusedFrames();
    if (++_frame % (lifetime / 4 + 1) != 0) return;
    const auto stale = [&](const Entries::value_type& entry) {
        return &entry != _current && !entry.second.awaitsUse && _frame - entry.second.lastUsedFrame > lifetime;
    };
    if (std::erase_if(_entries, stale) > 0) _recent = {};

    std::set<std::uint32_t> numbersInUse{_configuration.sceneComponents};
    for (const auto& entry : _entries) numbersInUse.insert(entry.first.sceneComponents);
    std::erase_if(_sceneRecords, [&](const auto& entry) { return !numbersInUse.contains(entry.second.number); });
    composer.releaseUnused();
}

void ProgramCache::clear()
{
    _entries.clear();
    _recent = {};
    _current = nullptr;
    _changed = ~PartSet(0);
}
} // namespace osg::pipeline
