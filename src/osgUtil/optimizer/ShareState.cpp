// SHARE_DUPLICATE_STATE.
#include <osgUtil/Optimizer>

#include "AttributeOrder.h"
#include "ByteKey.h"
#include "NodeKinds.h"
#include "Warming.h"

#include <unordered_map>

namespace osgUtil
{
namespace passes
{
namespace
{

/// Remembers the first of each attribute, uniform and StateSet, and hands it out for those that equal it.
class StatePool
{
public:
    StatePool(const BaseOptimizerVisitor& rules, bool takesDynamic) : _rules(rules), _takesDynamic(takesDynamic) {}

    /// Returns an equal StateSet that came before, or else this one, made to use the pool's attributes and uniforms.
    osg::StateSet* share(osg::StateSet& stateSet)
    {
        if (stateSet.getNumParents() < 2) return findOrAdd(stateSet);
        osg::StateSet*& answer = _answers[&stateSet];
        if (!answer) answer = findOrAdd(stateSet);
        return answer;
    }

private:
    struct ByValue
    {
        bool operator()(const osg::StateAttribute* a, const osg::StateAttribute* b) const
        {
            return orderByValue(*a, *b) < 0;
        }
        bool operator()(const osg::Uniform* a, const osg::Uniform* b) const { return a->compare(*b) < 0; }
    };

    /// Applications tell objects apart by their callbacks and data.
    template<class Kind> bool isAnonymous(const Kind& object) const
    {
        return (_takesDynamic || !isDynamic(object)) && !object.getUpdateCallback() && !object.getEventCallback() &&
               !hasUserData(object);
    }

    template<class Kind> Kind* firstOf(std::set<Kind*, ByValue>& pool, Kind* object)
    {
        const auto [first, isNew] = pool.insert(object);
        if (isNew) _held.emplace_back(object);
        return *first;
    }

    osg::StateAttribute* pooled(osg::StateAttribute* attribute)
    {
        const bool shareable = attribute && isAnonymous(*attribute) && isKnownByValue(*attribute) &&
                               _rules.isOperationPermissibleForObject(attribute);
        return shareable ? firstOf(_attributes, attribute) : attribute;
    }

    osg::Uniform* pooled(osg::Uniform* uniform)
    {
        const bool shareable = uniform && isAnonymous(*uniform) && isExactly<osg::Uniform>(*uniform);
        return shareable ? firstOf(_uniforms, uniform) : uniform;
    }

    osg::StateSet* findOrAdd(osg::StateSet& stateSet)
    {
        _key.clear();
        _pooledParts.clear();
        spell(stateSet);
        if (isAnonymous(stateSet) && isExactly<osg::StateSet>(stateSet))
        {
            const auto [first, isNew] = _stateSets.try_emplace(_key.bytes(), &stateSet);
            if (!isNew) return first->second.get();
        }
        usePooledParts(stateSet);
        return &stateSet;
    }

    /// Describes the StateSet as it would be with the pool's parts, and lists those.
    void spell(osg::StateSet& stateSet)
    {
        const auto spellParts = [this](auto& list) {
            _key.add(list.size());
            for (auto& [place, entry] : list)
                _key.add(_pooledParts.emplace_back(pooled(entry.first.get())), entry.second);
        };
        const auto spellModes = [this](const osg::StateSet::ModeList& list) {
            _key.add(list.size());
            for (const auto& [mode, value] : list) _key.add(mode, value);
        };
        const auto spellUnits = [this](auto& units, auto spellList) {
            for (std::size_t unit = 0; unit < units.size(); ++unit)
                if (!units[unit].empty()) _key.add(true, unit), spellList(units[unit]);
            _key.add(false);
        };

        spellParts(stateSet.getAttributeList());
        spellUnits(stateSet.getTextureAttributeList(), spellParts);
        spellParts(stateSet.getUniformList());
        spellModes(stateSet.getModeList());
        spellUnits(stateSet.getTextureModeList(), spellModes);
        _key.add(stateSet.getDataVariance(), stateSet.getRenderingHint(), stateSet.getRenderBinMode());
        if (stateSet.useRenderBinDetails())
        {
            _key.add(stateSet.getBinNumber(), stateSet.getNestRenderBins());
            _key.addText(stateSet.getBinName());
        }
        for (const auto& [name, define] : stateSet.getDefineList())
        {
            _key.addText(name);
            _key.addText(define.first);
            _key.add(define.second);
        }
    }

    /// In the order of spell(). An equal part has the same place, so no list changes its shape.
    void usePooledParts(osg::StateSet& stateSet)
    {
        auto next = _pooledParts.begin();
        const auto update = [&](auto& list, auto put) {
            for (auto& [place, entry] : list)
                if (osg::Object* part = *next++; part != entry.first.get()) put(part, entry.second);
        };
        update(stateSet.getAttributeList(),
               [&](osg::Object* part, unsigned flags) { stateSet.setAttribute(part->asStateAttribute(), flags); });
        for (unsigned unit = 0; unit < stateSet.getNumTextureAttributeLists(); ++unit)
            update(stateSet.getTextureAttributeList()[unit], [&](osg::Object* part, unsigned flags) {
                stateSet.setTextureAttribute(unit, part->asStateAttribute(), flags);
            });
        update(stateSet.getUniformList(),
               [&](osg::Object* part, unsigned flags) { stateSet.addUniform(part->asUniform(), flags); });
    }

    const BaseOptimizerVisitor& _rules;
    bool _takesDynamic;
    std::set<osg::StateAttribute*, ByValue> _attributes;
    std::set<osg::Uniform*, ByValue> _uniforms;
    std::vector<osg::ref_ptr<osg::Object>> _held;
    std::unordered_map<std::string, osg::ref_ptr<osg::StateSet>> _stateSets;
    /// For StateSets with several users. No StateSet is made meanwhile, so an address is never met again as another's.
    std::unordered_map<const osg::StateSet*, osg::StateSet*> _answers;

    ByteKey _key;
    std::vector<osg::Object*> _pooledParts;
};

} // namespace
} // namespace passes

Optimizer::StateVisitor::StateVisitor(bool combineDynamicState, bool combineStaticState, bool combineUnspecifiedState,
                                      Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, SHARE_DUPLICATE_STATE), _optimize{combineDynamicState, combineStaticState,
                                                                        combineUnspecifiedState}
{}

void Optimizer::StateVisitor::apply(osg::Node& node)
{
    if (!isFirstVisit(node)) return;
    bool holdsState = false;
    passes::forEachStateSet(node, [&](const osg::StateSet&) { holdsState = true; });
    if (holdsState && isLosslessOperationPermissible(&node)) _found.push_back(&node);
    traverse(node);
}

void Optimizer::StateVisitor::optimize()
{
    passes::StatePool pool(*this, optimize(osg::Object::DYNAMIC));
    const std::vector<osg::Node*> nodes = std::exchange(_found, {});
    passes::Warmer warmer(passes::Attributes);
    for (std::size_t i = 0; i < nodes.size(); ++i)
    {
        warmer.approach(nodes.size(), i, [&](std::size_t at) { return nodes[at]; });
        passes::forEachHeldStateSet(*nodes[i], [&](osg::StateSet& stateSet, auto replace) {
            if (optimize(stateSet.getDataVariance()) && isOperationPermissibleForObject(&stateSet))
                replace(pool.share(stateSet));
        });
    }
}

} // namespace osgUtil
