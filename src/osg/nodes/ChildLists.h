#pragma once

#include "Describe.h"

#include <algorithm>

namespace osg::nodes
{

/// Erases as much of the range as the list has. For the lists that run parallel to a Group's children.
template<class List> void eraseAvailable(List& list, std::size_t pos, std::size_t count)
{
    if (pos >= list.size()) return;
    const auto first = list.begin() + pos;
    list.erase(first, first + std::min(count, list.size() - pos));
}

/// The element, after the list has been padded to include it.
template<class List>
typename List::reference grownTo(List& list, std::size_t pos, const typename List::value_type& padding = {})
{
    if (pos >= list.size()) list.resize(pos + 1, padding);
    return list[pos];
}

/// A folder in the form that can be put before a file name.
inline std::string asFolderPrefix(std::string folder)
{
    if (folder.ends_with('/') || folder.ends_with('\\')) folder.back() = '/';
    if (!folder.empty() && !folder.ends_with('/')) folder += '/';
    return folder;
}

} // namespace osg::nodes
