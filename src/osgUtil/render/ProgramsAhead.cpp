#include "ProgramsAhead.h"

#include "StateLikeness.h"
#include "osg/legacy/PrimitiveConversion.h"
#include "osg/pipeline/Pipeline.h"

#include <osg/Geometry>
#include <osg/LightSource>
#include <osg/StateSetSwitchNode>

#include <unordered_map>

namespace osgUtil
{
namespace
{
/// Finds the paths of StateSets that differ in more than the values of their Materials, and what is drawn in each.
class StateCollector : public osg::NodeVisitor
{
public:
    struct Use
    {
        std::vector<const osg::StateSet*> path;
        std::array<bool, 3> drawsAlone{}; ///< points, lines and triangles
        bool drawsBatches = false;
        unsigned numStateSets = 0; ///< at the end of the path, counted roughly
        const osg::StateSet* lastStateSet = nullptr;
    };

    explicit StateCollector(osg::State& state) : NodeVisitor(TRAVERSE_ALL_CHILDREN), _state(state)
    {
        setNodeMaskOverride(~0u);
    }

    void apply(osg::Node& node) override { enter(node, node.getStateSet()); }

    void apply(osg::StateSetSwitchNode& node) override
    {
        for (unsigned slot = 0; slot < node.getNumSlots(); ++slot) enter(node, node.selectStateSet(0, int(slot)));
    }

    void apply(osg::LightSource& node) override
    {
        if (node.getLight()) lights.push_back(node.getLight());
        enter(node, node.getStateSet());
    }

    std::unordered_map<std::uint64_t, Use> uses;
    std::vector<const osg::Light*> lights;

private:
    void enter(osg::Node& node, const osg::StateSet* stateset)
    {
        const std::uint64_t outerKey = _key;
        if (stateset)
        {
            const Likeness likeness = likenessOf(*stateset);
            const auto* material =
                likeness.material ? dynamic_cast<const osg::Material*>(likeness.material->first.get()) : nullptr;
            _key = (_key + (material ? material->getColorMode() : 0)) * 0x9E3779B97F4A7C15u + likeness.hash;
            _path.push_back(stateset);
        }
        if (const osg::Geometry* geometry = node.asGeometry())
            note(*geometry);
        else if (node.getNumParents() <= 1 || _sharedNodes.emplace(&node, _key).second)
            traverse(node);
        if (stateset) _path.pop_back();
        _key = outerKey;
    }

    void note(const osg::Geometry& geometry)
    {
        if (geometry.runsApplicationCode()) return;
        const auto [found, isNew] = uses.try_emplace(_key);
        Use& use = found->second;
        if (isNew) use.path = _path;
        if (_state.packGeometry(geometry))
        {
            use.drawsBatches = true;
            if (!_path.empty() && _path.back()->getNumParents() == 1)
                use.numStateSets += std::exchange(use.lastStateSet, _path.back()) != _path.back();
            return;
        }
        for (const osg::ref_ptr<osg::PrimitiveSet>& set : geometry.getPrimitiveSetList())
            if (set) use.drawsAlone[std::min(std::size_t(osg::legacy::classOf(set->getMode())), std::size_t(2))] = true;
    }

    osg::State& _state;
    std::uint64_t _key = 0;
    std::vector<const osg::StateSet*> _path;
    std::set<std::pair<const osg::Node*, std::uint64_t>> _sharedNodes;
};

/// An application's own attributes must not find themselves applied when nothing is drawn.
bool mustNotBeApplied(const osg::StateSet* stateset) { return stateset && libertyOf(*stateset) == Liberty::None; }

/// Calls visit(use) with each use's state applied.
template<class Visit> void inEachState(const StateCollector& collector, osg::State& state, Visit visit)
{
    const unsigned depth = state.getStateSetStackSize();
    for (const auto& [key, use] : collector.uses)
    {
        if (std::ranges::any_of(use.path, mustNotBeApplied)) continue;
        for (const osg::StateSet* stateset : use.path) state.pushStateSet(stateset);
        state.apply();
        visit(use);
        state.popStateSetStackToSize(depth);
    }
}

/// Each program costs a driver some milliseconds and half a megabyte. A handful of generic ones serve for all.
bool needsTooManyPrograms(const StateCollector& collector, osg::State& state)
{
    constexpr std::size_t mostSpecializedPrograms = 32;
    if (collector.uses.size() <= mostSpecializedPrograms) return false;
    std::set<std::uint32_t> programs;
    inEachState(collector, state,
                [&](const auto&) { programs.insert(state.getPipeline().hashOfSpecializedProgram()); });
    return programs.size() > mostSpecializedPrograms;
}

void startPrograms(const StateCollector::Use& use, osg::State& state)
{
    using osg::pipeline::DrawKind;
    osg::pipeline::Pipeline& pipeline = state.getPipeline();
    const bool batches = use.drawsBatches && pipeline.allowsBatches();
    if (batches) pipeline.startProgram({.batching = DrawKind::Matrices});
    if (batches && use.numStateSets > fewestSavedChanges && pipeline.allowsInstanceMaterials())
        pipeline.startProgram({.batching = DrawKind::MatricesAndMaterials});
    for (std::uint8_t size = 1; size <= 3; ++size)
        if (use.drawsAlone[size - 1] || (size == 3 && use.drawsBatches && !batches)) pipeline.startProgram({size});
}
} // namespace

void compileProgramsAhead(SceneView& view)
{
    osg::State& state = *view.getState();
    if (view.getDisplaySettings()) state.setDisplaySettings(view.getDisplaySettings());
    state.initializeExtensionProcs();
    osg::pipeline::Pipeline& pipeline = state.getPipeline();
    const std::array outer{view.getGlobalStateSet(), view.getSecondaryStateSet()};
    if (!view.getCamera() || !pipeline.composesByDefault() || std::ranges::any_of(outer, mustNotBeApplied)) return;

    StateCollector collector(state);
    if (view.getLight() && view.getLightingMode() != SceneView::NO_SCENEVIEW_LIGHT)
        collector.lights.push_back(view.getLight());
    collector.traverse(*view.getCamera());

    const unsigned depth = state.getStateSetStackSize();
    for (const osg::StateSet* stateset : outer) state.pushStateSet(stateset);
    state.apply();
    // The kind of each light is compiled into the programs. Those that cull does not reach must leave no trace.
    osg::pipeline::FixedFunctionState& fixed = pipeline.fixedFunctionState();
    const osg::pipeline::FixedFunctionState before = fixed;
    for (const osg::Light* light : collector.lights) light->Light::apply(state);

    if (needsTooManyPrograms(collector, state)) pipeline.preferGenericPrograms();
    // A driver that compiles on several threads gets all the programs before it is asked about any.
    inEachState(collector, state, [&](const StateCollector::Use& use) { startPrograms(use, state); });
    pipeline.finishPrograms();

    for (unsigned i = 0; i < osg::pipeline::maxLights; ++i) fixed.editLight(i) = before.light(i);
    state.popStateSetStackToSize(depth);
    state.apply();
}
} // namespace osgUtil
