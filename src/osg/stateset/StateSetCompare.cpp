// The order of StateSets, by which equal ones are found and shared.
#include <osg/StateSet>

#include "Ordering.h"

#include <algorithm>
#include <tuple>

namespace osg
{
namespace
{
template<class List> int orderOfValues(const List& a, const List& b)
{
    return ordering::ofRanges(a, b, [](const auto& left, const auto& right) { return ordering::of(left, right); });
}

template<class T> int orderOfObjects(const T* a, const T* b, bool byContents)
{
    if (a == b) return 0;
    if (byContents && a && b) return a->compare(*b);
    return std::less<const T*>()(a, b) ? -1 : 1;
}

/// For lists of attributes or of uniforms.
template<class List> int orderOfEntries(const List& a, const List& b, bool byContents)
{
    return ordering::ofRanges(a, b, [=](const auto& left, const auto& right) {
        if (const int order = ordering::of(left.first, right.first)) return order;
        if (const int order = orderOfObjects(left.second.first.get(), right.second.first.get(), byContents))
            return order;
        return ordering::of(left.second.second, right.second.second);
    });
}

/// A unit that was never used is the same as one whose entries were removed.
template<class List, class Compare>
int orderOfUnits(const std::vector<List>& a, const std::vector<List>& b, Compare compare)
{
    const List empty;
    for (std::size_t unit = 0; unit < std::max(a.size(), b.size()); ++unit)
        if (const int order = compare(unit < a.size() ? a[unit] : empty, unit < b.size() ? b[unit] : empty))
            return order;
    return 0;
}
} // namespace

int StateSet::compare(const StateSet& other, bool compareAttributeContents) const
{
    if (this == &other) return 0;
    const auto orderOfAttributes = [=](const AttributeList& a, const AttributeList& b) {
        return orderOfEntries(a, b, compareAttributeContents);
    };
    if (const int order = orderOfUnits(_textureAttributeList, other._textureAttributeList, orderOfAttributes))
        return order;
    if (const int order = orderOfAttributes(_attributeList, other._attributeList)) return order;
    if (const int order = orderOfUnits(_textureModeList, other._textureModeList, orderOfValues<ModeList>)) return order;
    if (const int order = orderOfValues(_modeList, other._modeList)) return order;
    if (const int order = orderOfEntries(_uniformList, other._uniformList, true)) return order;
    if (const int order = orderOfValues(_defineList, other._defineList)) return order;
    if (const int order = ordering::of(_binMode, other._binMode)) return order;
    if (!useRenderBinDetails()) return 0;
    return ordering::of(std::tie(_binNum, _binName, _nestRenderBins),
                        std::tie(other._binNum, other._binName, other._nestRenderBins));
}

int StateSet::compareModes(const ModeList& a, const ModeList& b) { return orderOfValues(a, b); }

int StateSet::compareAttributePtrs(const AttributeList& a, const AttributeList& b)
{
    return orderOfEntries(a, b, false);
}

int StateSet::compareAttributeContents(const AttributeList& a, const AttributeList& b)
{
    return orderOfEntries(a, b, true);
}
} // namespace osg
