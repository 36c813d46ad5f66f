#pragma once

#include "osg/gl/DeferredDelete.h"

#include <osg/State>
#include <osg/buffered_value>

#include <utility>

namespace osg::textures
{
/// Calls function(contextID) for the State's context, or for every context in the buffer if there is no State.
template<class Buffer, class Function> void forContexts(const State* state, const Buffer& buffer, Function function)
{
    for (unsigned int id = 0; id < buffer.size(); ++id)
        if (!state || state->getContextID() == id) function(id);
}

inline void releaseNames(const State* state, gl::ObjectKind kind, buffered_value<GLuint>& names)
{
    forContexts(state, names, [&](unsigned int id) { gl::deleteLater(id, kind, std::exchange(names[id], 0)); });
}

/// For what all contexts work out alike: the later ones do not write what an earlier one may be reading.
template<class T> void assignIfDifferent(T& shared, std::type_identity_t<T> value)
{
    if (shared != value) shared = value;
}

/// The -1, 0 or 1 of a compare function.
template<class T> int orderOf(const T& left, const T& right) { return left < right ? -1 : right < left ? 1 : 0; }
} // namespace osg::textures
