// Primitive sets for MERGE_GEOMETRY.
#include "PrimitiveJoining.h"

#include "GeometryParts.h"
#include "NodeKinds.h"

#include <osgUtil/Optimizer>

namespace osgUtil
{
namespace passes
{
namespace
{

/// 0 for modes in which a primitive depends on the ones before it.
unsigned cornersPerPrimitive(GLenum mode)
{
    switch (mode)
    {
    case GL_POINTS: return 1;
    case GL_LINES: return 2;
    case GL_TRIANGLES: return 3;
    case GL_QUADS: return 4;
    default: return 0;
    }
}

bool drawAlike(const osg::PrimitiveSet& a, const osg::PrimitiveSet& b)
{
    return a.getMode() == b.getMode() && a.getNumInstances() == b.getNumInstances();
}

/// The highest value of each type is kept free, since some contexts take it for a restart.
osg::PrimitiveSet::Type indexTypeFor(std::uint64_t vertices)
{
    if (vertices <= 0xff) return osg::PrimitiveSet::DrawElementsUBytePrimitiveType;
    if (vertices <= 0xffff) return osg::PrimitiveSet::DrawElementsUShortPrimitiveType;
    return osg::PrimitiveSet::DrawElementsUIntPrimitiveType;
}

void copyIndices(osg::DrawElements& to, const osg::PrimitiveSet& from, unsigned offset)
{
    for (unsigned i = 0, count = from.getNumIndices(); i < count; ++i) to.addElement(from.index(i) + offset);
    to.dirty();
}

osg::DrawElements* copyOfElements(const osg::PrimitiveSet& set, osg::PrimitiveSet::Type type, unsigned offset)
{
    osg::DrawElements* copy = nullptr;
    if (type == osg::PrimitiveSet::DrawElementsUBytePrimitiveType)
        copy = new osg::DrawElementsUByte(set.getMode());
    else if (type == osg::PrimitiveSet::DrawElementsUShortPrimitiveType)
        copy = new osg::DrawElementsUShort(set.getMode());
    else
        copy = new osg::DrawElementsUInt(set.getMode());
    copy->setName(set.getName());
    copy->setNumInstances(set.getNumInstances());
    copy->reserveElements(set.getNumIndices());
    copyIndices(*copy, set, offset);
    return copy;
}

osg::PrimitiveSet::Type indexTypeAfter(const osg::PrimitiveSet& set, unsigned offset)
{
    return std::max(set.getType(), indexTypeFor(verticesNeeded(&set) + offset));
}

bool extendRun(osg::DrawArrays& run, const osg::DrawArrays& next, unsigned offset)
{
    if (!canContinue(run, next) ||
        std::int64_t(run.getFirst()) + run.getCount() != std::int64_t(offset) + next.getFirst())
        return false;
    run.setCount(run.getCount() + next.getCount());
    return true;
}

bool extendSet(osg::ref_ptr<osg::PrimitiveSet>& last, const osg::PrimitiveSet& next, unsigned offset)
{
    if (isExactly<osg::DrawArrays>(*last) && isExactly<osg::DrawArrays>(next))
        return extendRun(static_cast<osg::DrawArrays&>(*last), static_cast<const osg::DrawArrays&>(next), offset);
    if (!last->getDrawElements() || !next.getDrawElements() || !canContinue(*last, next)) return false;

    if (const auto type = indexTypeAfter(next, offset); type > last->getType()) last = copyOfElements(*last, type, 0);
    copyIndices(*last->getDrawElements(), next, offset);
    return true;
}

bool extendElements(osg::DrawElements& elements, const osg::DrawElements& next)
{
    if (!canContinue(elements, next)) return false;
    copyIndices(elements, next, 0);
    return true;
}

} // namespace

bool isPlainSet(const osg::PrimitiveSet* set)
{
    return set && !isDynamic(*set) && !hasUserData(*set) &&
           isExactly<osg::DrawElementsUByte, osg::DrawElementsUShort, osg::DrawElementsUInt, osg::DrawArrays,
                     osg::DrawArrayLengths>(*set);
}

bool canContinue(const osg::PrimitiveSet& first, const osg::PrimitiveSet& second)
{
    const unsigned corners = cornersPerPrimitive(first.getMode());
    return drawAlike(first, second) && corners != 0 && first.getNumIndices() % corners == 0;
}

void appendSet(osg::Geometry::PrimitiveSetList& sets, const osg::PrimitiveSet& set, unsigned offset, bool mayJoin)
{
    if (mayJoin && !sets.empty() && extendSet(sets.back(), set, offset)) return;
    if (set.getDrawElements())
        sets.emplace_back(copyOfElements(set, indexTypeAfter(set, offset), offset));
    else
        sets.emplace_back(osg::clone(&set))->offsetIndices(int(offset));
}

bool joinNeighbours(osg::Geometry::PrimitiveSetList& sets)
{
    std::size_t kept = 0;
    for (std::size_t i = 0; i < sets.size(); ++i)
        if (kept == 0 || !extendSet(sets[kept - 1], *sets[i], 0)) sets[kept++].swap(sets[i]);
    const bool changed = kept < sets.size();
    sets.resize(kept);
    return changed;
}

bool retypeSmallPolygon(osg::PrimitiveSet& set)
{
    if (set.getMode() != GL_POLYGON || set.getNumPrimitives() != 1) return false;
    const unsigned corners = set.getNumIndices();
    if (corners != 3 && corners != 4) return false;
    set.setMode(corners == 3 ? GL_TRIANGLES : GL_QUADS);
    return true;
}

} // namespace passes

bool Optimizer::MergeGeometryVisitor::mergePrimitive(osg::DrawArrays& lhs, osg::DrawArrays& rhs)
{
    return passes::extendRun(lhs, rhs, 0);
}

bool Optimizer::MergeGeometryVisitor::mergePrimitive(osg::DrawArrayLengths& lhs, osg::DrawArrayLengths& rhs)
{
    const std::int64_t end = std::int64_t(lhs.getFirst()) + lhs.getNumIndices();
    if (&lhs == &rhs || !passes::drawAlike(lhs, rhs) || end != rhs.getFirst()) return false;
    lhs.insert(lhs.end(), rhs.begin(), rhs.end());
    lhs.dirty();
    return true;
}

bool Optimizer::MergeGeometryVisitor::mergePrimitive(osg::DrawElementsUByte& lhs, osg::DrawElementsUByte& rhs)
{
    return passes::extendElements(lhs, rhs);
}

bool Optimizer::MergeGeometryVisitor::mergePrimitive(osg::DrawElementsUShort& lhs, osg::DrawElementsUShort& rhs)
{
    return passes::extendElements(lhs, rhs);
}

bool Optimizer::MergeGeometryVisitor::mergePrimitive(osg::DrawElementsUInt& lhs, osg::DrawElementsUInt& rhs)
{
    return passes::extendElements(lhs, rhs);
}

} // namespace osgUtil
