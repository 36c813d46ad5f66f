#include <osgUtil/DrawElementTypeSimplifier>

#include <algorithm>
#include <limits>

namespace osgUtil
{
namespace
{

/// Null if the set is no wider than Narrow, or does not fit. A type's highest value is avoided: it may restart strips.
template<class Narrow, class Wide> osg::PrimitiveSet* narrowed(const osg::PrimitiveSet& set)
{
    if (typeid(set) != typeid(Wide)) return nullptr;
    const auto& wide = static_cast<const Wide&>(set);
    const auto fits = [](GLuint index) { return index < std::numeric_limits<typename Narrow::value_type>::max(); };
    if (!std::all_of(wide.begin(), wide.end(), fits)) return nullptr;

    auto* narrow = new Narrow(set.getMode(), wide.begin(), wide.end());
    narrow->setName(set.getName());
    narrow->setNumInstances(set.getNumInstances());
    narrow->setDataVariance(set.getDataVariance());
    return narrow;
}

} // namespace

void DrawElementTypeSimplifier::simplify(osg::Geometry& geometry) const
{
    for (unsigned int i = 0; i < geometry.getNumPrimitiveSets(); ++i)
        for (const auto attempt : {narrowed<osg::DrawElementsUByte, osg::DrawElementsUInt>,
                                   narrowed<osg::DrawElementsUByte, osg::DrawElementsUShort>,
                                   narrowed<osg::DrawElementsUShort, osg::DrawElementsUInt>})
            if (osg::PrimitiveSet* set = geometry.getPrimitiveSet(i) ? attempt(*geometry.getPrimitiveSet(i)) : nullptr)
                geometry.setPrimitiveSet(i, set);
}

DrawElementTypeSimplifierVisitor::DrawElementTypeSimplifierVisitor() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

void DrawElementTypeSimplifierVisitor::apply(osg::Geometry& geometry)
{
    DrawElementTypeSimplifier().simplify(geometry);
}

} // namespace osgUtil
