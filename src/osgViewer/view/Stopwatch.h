#pragma once

#include <osg/Stats>
#include <osg/Timer>

#include <string>

namespace osgViewer
{

/// If the statistics collect the subject, records "NAME begin time", "NAME end time" and "NAME time taken" for its
/// scope.
class Stopwatch
{
public:
    Stopwatch(osg::Stats* stats, const char* subject, const char* name, unsigned int frame, osg::Timer_t origin)
        : _stats(stats && stats->collectStats(subject) ? stats : nullptr), _name(name), _frame(frame), _origin(origin),
          _begin(_stats ? now() : 0.0)
    {}

    ~Stopwatch()
    {
        if (!_stats) return;
        const double end = now();
        const std::string name = _name;
        _stats->setAttribute(_frame, name + " begin time", _begin);
        _stats->setAttribute(_frame, name + " end time", end);
        _stats->setAttribute(_frame, name + " time taken", end - _begin);
    }

    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;

private:
    double now() const { return osg::Timer::instance()->delta_s(_origin, osg::Timer::instance()->tick()); }

    osg::ref_ptr<osg::Stats> _stats;
    const char* _name;
    unsigned int _frame;
    osg::Timer_t _origin;
    double _begin;
};

} // namespace osgViewer
