#pragma once

#include "ModeSelection.h"
#include "ProgramInputs.h"

#include <unordered_map>
#include <utility>

namespace osg::pipeline
{
/// Finds the composed program for the current state. An unchanged state costs a few comparisons, and one that has been
/// seen before a hash lookup.
class ProgramCache
{
public:
    struct Entry
    {
        ref_ptr<Program> program, fallback;
        ref_ptr<Program::PerContextProgram> object; ///< null if not even the fallback links
        bool usesClipDistances = false;
        bool sceneSizesPoints = false;
        bool importsDefines = false;
        bool awaitsUse = false; ///< it was compiled ahead, and is kept until it has been drawn with
        unsigned lastUsedFrame = 0;

        std::uint64_t checkedAt = 0; ///< Shader::getLatestRevision() when `revisions` was last right
        std::uint64_t revisions = 0; ///< the sum over `components`
        std::vector<ref_ptr<ShaderComponent>> components;
    };

    void noteChanges(PartSet parts) { _changed |= parts & ~matrixParts; }
    void noteNewDefines() { _definesChanged = true; }
    void setSceneComponents(const SceneComponents& components);
    const SceneComponents& sceneComponents() const { return _scene; }
    bool hasSceneComponents() const { return !_scene.empty(); }

    /// The most that instances may bring without the code of the scene's components noticing.
    DrawKind::Batching batchingAllowedByScene();

    const Entry& resolve(State& state, DrawKind draw, unsigned specialization);
    void start(State& state, DrawKind draw, unsigned specialization);
    void finishStarted(State& state);

    /// Counts a frame, and now and then drops the programs that have not been used for long.
    void advanceFrame(ShaderComposer& composer);
    void clear();

private:
    struct Hash
    {
        std::size_t operator()(const Configuration& key) const noexcept { return key.hash(); }
    };
    using Entries = std::unordered_map<Configuration, Entry, Hash>;

    struct SceneRecord
    {
        std::uint32_t number = 0;
        DrawKind::Batching batching = DrawKind::Nothing;
        std::uint64_t checkedAt = 0; ///< Shader::getLatestRevision() when that was worked out
    };

    /// Returns true if the current entry is new, and so still empty.
    bool follow(State& state, DrawKind draw, unsigned specialization);
    void compose(State& state, Entry& entry) const;
    void chooseObject(State& state, Entry& entry) const;

    Configuration _configuration;
    PartSet _changed = ~PartSet(0);
    Entries _entries;
    /// The entry last found for each hash, which spares most lookups the table's division and its chain.
    std::array<Entries::value_type*, 1024> _recent{};
    Entries::value_type* _current = nullptr;
    std::vector<ref_ptr<Program::PerContextProgram>> _started;
    bool _definesChanged = false;
    unsigned _frame = 0;

    SceneComponents _scene;
    std::vector<std::uint64_t> _sceneSignature;
    std::map<std::vector<std::uint64_t>, SceneRecord> _sceneRecords;
    SceneRecord* _sceneRecord = nullptr;
    std::uint32_t _lastSceneNumber = 0;
};
} // namespace osg::pipeline
