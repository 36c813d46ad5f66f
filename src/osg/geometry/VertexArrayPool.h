#pragma once

#include "osg/gl/DeferredDelete.h"

#include <osg/Referenced>

#include <atomic>
#include <mutex>
#include <vector>

namespace osg
{
class State;
}

namespace osg::geometry
{

/// Makes and deletes the vertex array objects of one State, from which it is fetched with get<VertexArrayPool>().
/// Contexts that share a context ID do not share these objects, nor framebuffers and queries, so gl::deleteLater could
/// delete the wrong one.
class OSG_EXPORT VertexArrayPool : public Referenced
{
public:
    explicit VertexArrayPool(unsigned contextID) : _contextID(contextID) {}

    /// Returns a new vertex array object, bound.
    GLuint create(State& state);
    /// Safe on any thread.
    void deleteLater(GLuint name);
    /// The same for a framebuffer or a query of this State.
    void deleteLater(gl::ObjectKind kind, GLuint name);
    /// Deletes those given to deleteLater, which keep their buffers' memory alive until then.
    void flush(State& state);

    /// The context has closed and taken its objects along. Another State may come to have the same address.
    void retire() { _retired = true; }
    bool isRetired() const { return _retired; }

private:
    unsigned _contextID;
    std::atomic<bool> _retired{false};
    std::mutex _mutex;
    std::vector<GLuint> _unused;
    std::vector<std::pair<gl::ObjectKind, GLuint>> _otherUnused;
};

} // namespace osg::geometry
