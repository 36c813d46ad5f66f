#pragma once

#include <osg/StateAttribute>
#include <osg/Vec4f>

#include <cstddef>
#include <cstring>

namespace osg::ordering
{
/// -1, 0 or 1, for anything that has operator<.
template<class T> int of(const T& a, const T& b) { return a < b ? -1 : b < a ? 1 : 0; }

/// Most colours that are compared are the same, which one comparison of their bytes shows.
inline int of(const Vec4f& a, const Vec4f& b)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal values with other bytes take the long way
    return std::memcmp(a.ptr(), b.ptr(), sizeof a) == 0 ? 0 : of<Vec4f>(a, b);
}

template<class T, std::size_t size> int of(const T (&a)[size], const T (&b)[size])
{
    for (std::size_t i = 0; i < size; ++i)
        if (const int order = of(a[i], b[i])) return order;
    return 0;
}

/// Orders two containers by size, then by their first elements that differ.
template<class Range, class Compare> int ofRanges(const Range& a, const Range& b, Compare compare)
{
    if (const int order = of(a.size(), b.size())) return order;
    for (auto left = a.begin(), right = b.begin(); left != a.end(); ++left, ++right)
        if (const int order = compare(*left, *right)) return order;
    return 0;
}

/// The whole of a StateAttribute::compare: by class, then by each of the members in turn.
template<class T, class... Members> int byMembers(const T& self, const StateAttribute& other, Members... members)
{
    if (&self == &other) return 0;
    int order = StateAttribute::compareClasses(self, other);
    if (order != 0) return order;
    const T& peer = static_cast<const T&>(other);
    ((order = order != 0 ? order : of(self.*members, peer.*members)), ...);
    return order;
}
} // namespace osg::ordering
