#include "GpuTimer.h"

#include <osg/GLExtensions>
#include <osg/Stats>

#include <deque>

namespace osgViewer
{
namespace
{

/// Queries that are still pending when this dies go with their context.
class ElapsedTimeQueries : public OpenGLQuerySupport
{
public:
    void beginQuery(unsigned int frameNumber, osg::State*) override
    {
        Query& query = _pending.emplace_back(Query{0, 0, frameNumber});
        _extensions->glGenQueries(1, &query.start);
        _extensions->glQueryCounter(query.start, GL_TIMESTAMP);
        _extensions->glGenQueries(1, &query.name);
        _extensions->glBeginQuery(GL_TIME_ELAPSED, query.name);
    }

    void endQuery(osg::State*) override { _extensions->glEndQuery(GL_TIME_ELAPSED); }

    void checkQuery(osg::Stats* stats, osg::State*, osg::Timer_t startTick) override
    {
        for (; !_pending.empty() && isReady(_pending.front()); _pending.pop_front())
        {
            const Query& query = _pending.front();
            GLuint64 nanoseconds = 0;
            _extensions->glGetQueryObjectui64v(query.name, GL_QUERY_RESULT, &nanoseconds);
            _extensions->glDeleteQueries(1, &query.name);
            stats->setAttribute(query.frame, "GPU draw time taken", double(nanoseconds) * 1e-9);

            const double begin = takeStartTime(query, startTick);
            stats->setAttribute(query.frame, "GPU draw begin time", begin);
            stats->setAttribute(query.frame, "GPU draw end time", begin + double(nanoseconds) * 1e-9);
        }
    }

private:
    struct Query
    {
        GLuint name, start;
        unsigned int frame;
    };

    /// The GPU has a clock of its own, so go back from the present by the time that has passed on it.
    double takeStartTime(const Query& query, osg::Timer_t startTick) const
    {
        GLuint64 then = 0;
        GLint64 now = 0;
        _extensions->glGetQueryObjectui64v(query.start, GL_QUERY_RESULT, &then);
        _extensions->glDeleteQueries(1, &query.start);
        _extensions->glGetInteger64v(GL_TIMESTAMP, &now);
        const osg::Timer& timer = *osg::Timer::instance();
        return timer.delta_s(startTick, timer.tick()) - double(now - GLint64(then)) * 1e-9;
    }

    bool isReady(const Query& query) const
    {
        GLuint ready = GL_FALSE;
        _extensions->glGetQueryObjectuiv(query.name, GL_QUERY_RESULT_AVAILABLE, &ready);
        return ready != GL_FALSE;
    }

    std::deque<Query> _pending;
};

} // namespace

OpenGLQuerySupport::OpenGLQuerySupport() = default;

void OpenGLQuerySupport::initialize(osg::State* state, osg::Timer_t) { _extensions = state->get<osg::GLExtensions>(); }

osg::ref_ptr<OpenGLQuerySupport> makeGpuTimer(osg::State& state, osg::Timer_t startTick)
{
    const osg::GLExtensions* extensions = state.get<osg::GLExtensions>();
    if (!extensions || extensions->isEsProfile || !extensions->isARBTimerQuerySupported) return nullptr;
    osg::ref_ptr<OpenGLQuerySupport> timer = new ElapsedTimeQueries;
    timer->initialize(&state, startTick);
    return timer;
}

} // namespace osgViewer
