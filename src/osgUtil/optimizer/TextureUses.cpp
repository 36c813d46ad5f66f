// Follows each texture unit down every path, to learn which drawables sample which texture, and where.
#include "TextureUses.h"

#include "ArrayBaker.h"
#include "GeometryParts.h"
#include "InheritedState.h"
#include "NodeKinds.h"
#include "Rewiring.h"
#include "osg/geometry/ArrayReading.h"

#include <osg/PagedLOD>

#include <deque>
#include <unordered_set>

#include <unordered_map>

namespace osgUtil::passes
{
namespace
{

bool liesInUnitSquare(const osg::Array& coordinates)
{
    const auto isInside = [](float value) { return value >= -0.001f && value <= 1.001f; };
    for (unsigned i = 0; i < coordinates.getNumElements(); ++i)
    {
        const osg::Vec4f at = osg::readAsVec4(coordinates, i, coordinates.getNormalize());
        if (!isInside(at.x()) || !isInside(at.y()) || at.w() != 1) return false;
    }
    return true;
}

/// Whether the node may draw something that is not among its children now.
bool hidesDrawables(const osg::Node& node)
{
    if (isExactly<osg::Geode, osg::Geometry, osg::Group>(node)) return false;
    return !osg::isOfLibraryClass(node) || isExactly<osg::PagedLOD, osg::ProxyNode>(node) || node.asDrawable();
}

class UnitSurvey
{
public:
    UnitSurvey(unsigned unit, const BaseOptimizerVisitor& rules, InheritedState& state)
        : _unit(unit), _rules(rules), _state(state)
    {}

    /// How many units the StateSets that were met have.
    unsigned numUnits() const { return _numUnits; }

    void walk(osg::Node& root)
    {
        walk(root, {});
        // Nothing is known of the state that these are drawn with elsewhere.
        for (const osg::Node* node : nodesSharedWithOutside(root))
            walk(const_cast<osg::Node&>(*node), {nullptr, false, true});
    }

    void takeMovable(std::vector<TextureUse>& movable)
    {
        const auto isOnlyUsedHere = [this](const osg::StateSet* holder) {
            return std::ranges::all_of(holder->getParents(),
                                       [&](auto* node) { return _nodesWithState.contains(node); });
        };
        for (Candidate& use : _candidates)
        {
            if (use.isRefused || use.users.empty() || (use.needsMatrix && use.meetsAnother)) continue;
            if (std::ranges::all_of(use.holders, isOnlyUsedHere)) movable.push_back(std::move(use));
        }
    }

private:
    struct Candidate : TextureUse
    {
        bool isRefused = false;
        /// A TexMat beside this texture would reach another one too.
        bool meetsAnother = false;
    };

    struct Context
    {
        Candidate* bound = nullptr;
        bool overrides = false;
        /// Where the unit samples cannot be told from the coordinates.
        bool isObscure = false;

        // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 in the generated comparison for a pointer
        auto operator<=>(const Context&) const = default;
    };

    void walk(osg::Node& node, Context context)
    {
        if (isShared(node) && !_entered.emplace(&node, context).second) return;
        enterState(node, context);
        if (context.bound && (context.isObscure || hidesDrawables(node))) context.bound->isRefused = true;
        if (auto* geometry = asExactly<osg::Geometry>(&node)) noteUser(*geometry, context);

        osg::Group* group = node.asGroup();
        for (unsigned i = 0; group && i < group->getNumChildren(); ++i) walk(*group->getChild(i), context);
    }

    void enterState(osg::Node& node, Context& context)
    {
        context.isObscure |= (_state.own(node) & SamplesFreely) != 0;
        const bool chooses = node.asGroup() && dynamic_cast<osg::StateSetSwitchNode*>(&node);
        forEachStateSet(node, [&](osg::StateSet& stateSet) {
            _nodesWithState.insert(&node);
            _numUnits = std::max(_numUnits, stateSet.getNumTextureAttributeLists());
            context.isObscure |= altersSampling(stateSet, _unit);
            const auto* entry = stateSet.getTextureAttributePair(_unit, osg::StateAttribute::TEXTURE);
            if (!entry || !entry->first) return;

            Candidate& use = candidateFor(*entry->first, stateSet);
            use.isRefused |= chooses;
            context.isObscure |= chooses;
            if (!chooses) bind(use, entry->second, context);
        });
    }

    static void bind(Candidate& use, unsigned flags, Context& context)
    {
        const bool isOverridden = context.overrides && !(flags & osg::StateAttribute::PROTECTED);
        if (context.bound && context.bound != &use) (isOverridden ? use : *context.bound).meetsAnother = true;
        if (isOverridden) return;
        context.bound = &use;
        context.overrides = flags & osg::StateAttribute::OVERRIDE;
    }

    Candidate& candidateFor(osg::StateAttribute& texture, osg::StateSet& holder)
    {
        Candidate*& use = _byTexture[&texture];
        if (!use)
        {
            use = &_candidates.emplace_back();
            use->texture = asExactly<osg::Texture2D>(&texture);
            use->unit = _unit;
            use->isRefused = !use->texture || isDynamic(texture) || hasUserData(texture) ||
                             texture.getUpdateCallback() || texture.getEventCallback() ||
                             !_rules.isOperationPermissibleForObject(&texture);
        }
        if (_holders.insert(&holder).second)
        {
            use->holders.push_back(&holder);
            use->isRefused |= !isStatic(holder) || !_rules.isOperationPermissibleForObject(&holder);
        }
        return *use;
    }

    void noteUser(osg::Geometry& geometry, const Context& context)
    {
        // One set of coordinates cannot be right for two textures, nor for a texture and whatever is bound elsewhere.
        const auto [first, isNew] = _firstBound.try_emplace(&geometry, context.bound);
        if (first->second != context.bound)
            for (Candidate* use : {first->second, context.bound})
                if (use) use->needsMatrix = true;

        Candidate* use = context.bound;
        if (!use || (!isNew && first->second == use)) return;
        const osg::Array* coordinates = geometry.getTexCoordArray(_unit);
        use->users.push_back(&geometry);
        use->isRefused |= isDynamic(geometry) || hasCallbacks(geometry) || geometry.getDrawCallback() ||
                          (coordinates && (isDynamic(*coordinates) || !isInUnitSquare(*coordinates)));
        use->needsMatrix |= !coordinates || coordinates->getBinding() <= osg::Array::BIND_OFF ||
                            !ArrayBaker::canBake(*coordinates, ArrayBaker::Meaning::TexCoords) ||
                            !_rules.isOperationPermissibleForObject(&geometry);
    }

    bool isInUnitSquare(const osg::Array& coordinates)
    {
        if (coordinates.referenceCount() == 1) return liesInUnitSquare(coordinates);
        const auto [answer, isNew] = _sharedArrays.try_emplace(&coordinates);
        if (isNew) answer->second = liesInUnitSquare(coordinates);
        return answer->second;
    }

    unsigned _unit, _numUnits = 0;
    const BaseOptimizerVisitor& _rules;
    InheritedState& _state;
    std::deque<Candidate> _candidates;
    std::unordered_map<const osg::StateAttribute*, Candidate*> _byTexture;
    std::unordered_map<const osg::Geometry*, Candidate*> _firstBound;
    std::unordered_map<const osg::Array*, bool> _sharedArrays;
    std::unordered_set<const osg::StateSet*> _holders;
    std::unordered_set<const osg::Node*> _nodesWithState;
    std::set<std::pair<const osg::Node*, Context>> _entered;
};

} // namespace

std::vector<TextureUse> findMovableTextures(osg::Node& root, const BaseOptimizerVisitor& rules)
{
    std::vector<TextureUse> movable;
    InheritedState state;
    if (state.above(root) & (SamplesFreely | SteersATexture)) return movable;

    for (unsigned unit = 0, numUnits = 1; unit < numUnits; ++unit)
    {
        UnitSurvey survey(unit, rules, state);
        survey.walk(root);
        survey.takeMovable(movable);
        numUnits = survey.numUnits();
    }
    return movable;
}

} // namespace osgUtil::passes
