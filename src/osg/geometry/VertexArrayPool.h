#pragma once

#include <osg/GL>
#include <osg/Referenced>

#include <mutex>
#include <vector>

namespace osg
{
class State;
}

namespace osg::geometry
{

/// Makes and deletes the vertex array objects of one State, from which it is fetched with get<VertexArrayPool>().
/// Contexts that share a context ID do not share these objects, so gl::deleteLater could delete the wrong one.
class OSG_EXPORT VertexArrayPool : public Referenced
{
public:
    explicit VertexArrayPool(unsigned /*contextID*/) {}

    /// Returns a new vertex array object, bound.
    GLuint create(State& state);
    /// Safe on any thread.
    void deleteLater(GLuint name);
    /// Deletes those given to deleteLater, which keep their buffers' memory alive until then.
    void flush(State& state);

private:
    std::mutex _mutex;
    std::vector<GLuint> _unused;
};

} // namespace osg::geometry
