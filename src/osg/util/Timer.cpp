#include <osg/Timer>

#include <chrono>

namespace osg
{

Timer::Timer() : _startTick(tick()) {}

Timer* Timer::instance()
{
    static Timer timer;
    return &timer;
}

Timer_t Timer::tick() const
{
    using namespace std::chrono;
    return static_cast<Timer_t>(duration_cast<microseconds>(steady_clock::now().time_since_epoch()).count());
}

ElapsedTime::ElapsedTime(double* total, Timer* timer)
    : _time(total), _timer(timer ? timer : Timer::instance()), _startTick(_timer->tick())
{}

ElapsedTime::ElapsedTime(Timer* timer) : ElapsedTime(nullptr, timer) {}
ElapsedTime::~ElapsedTime() { finish(); }

void ElapsedTime::reset() { _startTick = _timer->tick(); }
double ElapsedTime::elapsedTime() const { return _timer->delta_s(_startTick, _timer->tick()); }

void ElapsedTime::finish()
{
    if (_time) *_time += elapsedTime();
    reset();
}

} // namespace osg
