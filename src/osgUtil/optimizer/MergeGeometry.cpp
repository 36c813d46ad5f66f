// MERGE_GEOMETRY.
#include <osgUtil/Optimizer>

#include "ByteKey.h"
#include "GeometryParts.h"
#include "InheritedState.h"
#include "NodeKinds.h"
#include "PrimitiveJoining.h"
#include "Rewiring.h"

#include <cstring>

namespace osgUtil
{
namespace passes
{
namespace
{

bool hasPlainSets(const osg::Geometry& geometry)
{
    return std::ranges::all_of(geometry.getPrimitiveSetList(), [](const auto& set) { return isPlainSet(set.get()); });
}

bool sharesASet(const osg::Geometry& geometry)
{
    return std::ranges::any_of(geometry.getPrimitiveSetList(),
                               [](const auto& set) { return set->referenceCount() > 1; });
}

bool bindsPerSet(osg::Geometry& geometry)
{
    bool found = false;
    forEachArray(geometry, [&](unsigned, const osg::Array& array) {
        found |= array.getBinding() == osg::Array::BIND_PER_PRIMITIVE_SET;
    });
    return found;
}

/// Spells what two geometries must agree in to fit into the same arrays. False if this one fits with none.
bool spellLayout(osg::Geometry& geometry, ByteKey& key)
{
    bool fits = osg::getBinding(geometry.getVertexArray()) == osg::Array::BIND_PER_VERTEX;
    forEachArray(geometry, [&](unsigned slot, const osg::Array& array) {
        const bool isUnbound = array.getBinding() <= osg::Array::BIND_OFF;
        fits &= array.getType() != osg::Array::ArrayType && !isDynamic(array) && !hasUserData(array) &&
                !(isUnbound && array.getNumElements() > 0);
        key.add(slot, array.getType(), array.getBinding(), array.getNormalize(), array.getPreserveDataType());
        if (array.getBinding() == osg::Array::BIND_OVERALL)
            key.addText({static_cast<const char*>(array.getDataPointer()), array.getElementSize()});
    });
    return fits;
}

/// Arrays may be longer than what is bound from them, or end after the last vertex in use.
void appendElements(osg::Array& to, unsigned toCount, const osg::Array& from, unsigned fromCount)
{
    to.resizeArray(toCount);
    to.resizeArray(toCount + fromCount);
    if (const std::size_t count = std::min(fromCount, from.getNumElements()))
        std::memcpy(const_cast<void*>(to.getDataPointer(toCount)), from.getDataPointer(), count * to.getElementSize());
    to.dirty();
}

/// For consistent geometries of one layout, the first of which shares nothing. Call finishEditing() after the last.
void appendGeometry(osg::Geometry& target, osg::Geometry& source)
{
    const unsigned offset = numVertices(target);
    forEachArray(target, [&](unsigned slot, osg::Array& array) {
        const osg::Array& more = *arrayInSlot(source, slot);
        if (array.getBinding() == osg::Array::BIND_PER_VERTEX) appendElements(array, offset, more, numVertices(source));
        if (array.getBinding() == osg::Array::BIND_PER_PRIMITIVE_SET)
            appendElements(array, target.getNumPrimitiveSets(), more, source.getNumPrimitiveSets());
    });
    const bool mayJoin = !bindsPerSet(target);
    for (const auto& set : std::as_const(source).getPrimitiveSetList())
        appendSet(target.getPrimitiveSetList(), *set, offset, mayJoin);
}

void finishEditing(osg::Geometry& geometry)
{
    geometry.configureBufferObjects();
    geometry.dirtyGLObjects();
    geometry.dirtyBound();
}

bool tidySets(osg::Geometry& geometry, unsigned traits)
{
    bool changed = false;
    for (unsigned i = 0; !(traits & (ShadesFlat | DrawsOutlines)) && i < geometry.getNumPrimitiveSets(); ++i)
        changed |= retypeSmallPolygon(*geometry.getPrimitiveSet(i));
    if (geometry.getNumPrimitiveSets() > 1 && !bindsPerSet(geometry))
        changed |= joinNeighbours(geometry.getPrimitiveSetList());
    if (changed) finishEditing(geometry);
    return changed;
}

bool hasEditableSets(osg::Geometry& geometry)
{
    return !isDynamic(geometry) && !hasCallbacks(geometry) && !geometry.getShape() && hasPlainSets(geometry) &&
           !sharesASet(geometry) && isConsistent(geometry);
}

bool holdsGeometry(const osg::Group& group)
{
    for (unsigned i = 0; i < group.getNumChildren(); ++i)
        if (group.getChild(i)->asGeometry()) return true;
    return false;
}

/// Pours each geometry into the latest one like it, while that has room.
class GeometryMerger
{
public:
    explicit GeometryMerger(unsigned mostVertices) : _mostVertices(mostVertices) {}

    /// Returns whether the geometry went into another.
    bool absorb(osg::Geometry& geometry)
    {
        if (isShared(geometry) || hasOwnBound(geometry) || geometry.containsSharedArrays()) return false;
        _key.clear();
        _key.add(geometry.getStateSet(), geometry.getNodeMask(), geometry.getDrawCallback(),
                 geometry.getCreateVertexArrayStateCallback(), geometry.getCullingActive(),
                 geometry.getUseDisplayList(), geometry.getUseVertexBufferObjects());
        if (!spellLayout(geometry, _key)) return false;

        osg::Geometry*& target = _targets[_key.bytes()];
        if (target && std::uint64_t(numVertices(*target)) + numVertices(geometry) <= _mostVertices)
        {
            appendGeometry(*target, geometry);
            if (_grown.empty() || _grown.back() != target) _grown.push_back(target);
            return true;
        }
        if (!target || numVertices(geometry) < numVertices(*target)) target = &geometry;
        return false;
    }

    bool finish()
    {
        std::ranges::sort(_grown);
        _grown.erase(std::unique(_grown.begin(), _grown.end()), _grown.end());
        for (osg::Geometry* geometry : _grown) finishEditing(*geometry);
        return !_grown.empty();
    }

private:
    unsigned _mostVertices;
    ByteKey _key;
    std::map<std::string, osg::Geometry*> _targets;
    std::vector<osg::Geometry*> _grown;
};

} // namespace
} // namespace passes

Optimizer::MergeGeometryVisitor::MergeGeometryVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, MERGE_GEOMETRY)
{}

void Optimizer::MergeGeometryVisitor::apply(osg::Group& group)
{
    if (!isFirstVisit(group)) return;
    mergeGroup(group);
    traverse(group);
}

bool Optimizer::MergeGeometryVisitor::mergeGroup(osg::Group& group)
{
    using namespace passes;
    if (!isLosslessOperationPermissible(&group) || !holdsGeometry(group)) return false;

    const bool mayMerge = group.getNumChildren() > 1 && !addressesByPosition(group);
    GeometryMerger merger(_targetMaximumNumberOfVertices);
    osg::NodeList kept;
    kept.reserve(group.getNumChildren());
    const unsigned traitsOfGroup = inheritedState().at(group);
    bool tidied = false;
    for (unsigned i = 0; i < group.getNumChildren(); ++i)
    {
        auto* geometry = asExactly<osg::Geometry>(kept.emplace_back(group.getChild(i)).get());
        if (!geometry || !isFirstVisit(*geometry) || !isOperationPermissibleForObject(geometry) ||
            !hasEditableSets(*geometry))
            continue;
        const unsigned traits =
            isShared(*geometry) ? inheritedState().at(*geometry) : inheritedState().own(*geometry) | traitsOfGroup;
        if (traits & ReadsVertexNumbers) continue;
        tidied |= tidySets(*geometry, traits);
        // A bin sorts whole drawables, so two that are merged can no longer change places.
        if (mayMerge && !(traits & SortsByDepth) && merger.absorb(*geometry)) kept.pop_back();
    }
    if (!merger.finish()) return tidied;
    setChildren(group, kept);
    return true;
}

bool Optimizer::MergeGeometryVisitor::geometryContainsSharedArrays(osg::Geometry& geometry)
{
    const auto& sets = std::as_const(geometry).getPrimitiveSetList();
    return geometry.containsSharedArrays() ||
           std::ranges::any_of(sets, [](const auto& set) { return set && set->referenceCount() > 1; });
}

bool Optimizer::MergeGeometryVisitor::mergeGeometry(osg::Geometry& lhs, osg::Geometry& rhs)
{
    using namespace passes;
    ByteKey left, right;
    const auto spell = [](osg::Geometry& geometry, ByteKey& key) {
        return hasPlainSets(geometry) && isConsistent(geometry) && spellLayout(geometry, key);
    };
    if (&lhs == &rhs || !spell(lhs, left) || !spell(rhs, right) || left.bytes() != right.bytes()) return false;

    lhs.duplicateSharedArrays();
    for (auto& set : lhs.getPrimitiveSetList())
        if (set->referenceCount() > 1) set = osg::clone(set.get());
    appendGeometry(lhs, rhs);
    finishEditing(lhs);
    return true;
}

} // namespace osgUtil
