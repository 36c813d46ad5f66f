#include <osg/OcclusionQueryNode>

#include "VertexArrayPool.h"
#include "osg/gl/DeferredDelete.h"

#include <osg/GLObjects>
#include <osg/State>

#include <limits>
#include <mutex>
#include <utility>

namespace osg
{
namespace
{

/// Has its query deleted in the context that made it, and not in one that shares the id.
struct OwnedTestResult : TestResult
{
    explicit OwnedTestResult(State& state) : pool(state.get<geometry::VertexArrayPool>()) {}
    ~OwnedTestResult() override { pool->deleteLater(gl::ObjectKind::Query, std::exchange(_id, 0)); }

    ref_ptr<geometry::VertexArrayPool> pool;
};

} // namespace

TestResult::~TestResult() { QueryGeometry::deleteQueryObject(_contextID, _id); }

QueryGeometry::QueryGeometry(const std::string& oqnName) : _oqnName(oqnName) { setUseDisplayList(false); }

QueryGeometry::~QueryGeometry() = default;

QueryGeometry::QueryResult QueryGeometry::getQueryResult(const Camera* camera) const
{
    const std::lock_guard lock(_mapMutex);
    const auto found = _results.find(camera);
    return found == _results.end() ? QueryResult() : QueryResult(found->second->_init, found->second->_numPixels);
}

bool QueryGeometry::isWaiting(const Camera* camera) const
{
    const std::lock_guard lock(_mapMutex);
    const auto found = _results.find(camera);
    return found != _results.end() && found->second->_active;
}

void QueryGeometry::forget(const Camera* camera)
{
    const std::lock_guard lock(_mapMutex);
    _results.erase(camera);
}

void QueryGeometry::reset()
{
    const std::lock_guard lock(_mapMutex);
    _results.clear();
}

bool QueryGeometry::collect(RenderInfo& renderInfo) const
{
    const std::lock_guard lock(_mapMutex);
    const auto found = _results.find(renderInfo.getCurrentCamera());
    if (found == _results.end() || !found->second->_active) return true;

    TestResult& result = *found->second;
    const GLExtensions& gl = *renderInfo.getState()->get<GLExtensions>();
    GLuint answer = 0;
    gl.glGetQueryObjectuiv(result._id, GL_QUERY_RESULT_AVAILABLE, &answer);
    if (!answer) return false;
    gl.glGetQueryObjectuiv(result._id, GL_QUERY_RESULT, &answer);
    constexpr GLuint most = std::numeric_limits<GLint>::max();
    result._numPixels = GLint(answer > most || (answer > 0 && gl.isEsProfile) ? most : answer);
    result._init = true;
    result._active = false;
    return true;
}

void QueryGeometry::drawImplementation(RenderInfo& renderInfo) const
{
    if (!collect(renderInfo)) return;
    const GLExtensions& gl = *renderInfo.getState()->get<GLExtensions>();
    const GLenum target = gl.isEsProfile ? GL_ANY_SAMPLES_PASSED : GL_SAMPLES_PASSED;

    const std::lock_guard lock(_mapMutex);
    ref_ptr<TestResult>& result = _results[renderInfo.getCurrentCamera()];
    if (!result)
    {
        result = new OwnedTestResult(*renderInfo.getState());
        result->_contextID = renderInfo.getContextID();
        gl.glGenQueries(1, &result->_id);
    }
    gl.glBeginQuery(target, result->_id);
    Geometry::drawImplementation(renderInfo);
    gl.glEndQuery(target);
    result->_active = true;
}

void QueryGeometry::releaseGLObjects(State* state) const
{
    Geometry::releaseGLObjects(state);
    const std::lock_guard lock(_mapMutex);
    std::erase_if(_results,
                  [state](const auto& entry) { return !state || entry.second->_contextID == state->getContextID(); });
}

void QueryGeometry::deleteQueryObject(unsigned int contextID, GLuint handle)
{
    gl::deleteLater(contextID, gl::ObjectKind::Query, handle);
}

void QueryGeometry::flushDeletedQueryObjects(unsigned int contextID, double currentTime, double& availableTime)
{
    gl::queriesToDelete(contextID).flushDeletedGLObjects(currentTime, availableTime);
}

void QueryGeometry::discardDeletedQueryObjects(unsigned int contextID)
{
    gl::queriesToDelete(contextID).discardAllGLObjects();
}

} // namespace osg
