#include <osgGA/AnimationPathManipulator>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace osgGA
{

AnimationPathManipulator::AnimationPathManipulator(osg::AnimationPath* animationPath) : _animationPath(animationPath) {}

AnimationPathManipulator::AnimationPathManipulator(const std::string& filename) : _animationPath(new osg::AnimationPath)
{
    _animationPath->setName(filename);
    _animationPath->setLoopMode(osg::AnimationPath::LOOP);
    std::ifstream file(filename);
    _valid = file.is_open();
    const std::string cause = _valid ? "it holds no points" : std::generic_category().message(errno);
    if (_valid) _animationPath->read(file);
    if (_animationPath->empty())
        OSG_WARN << "Cannot play the camera path " << filename << ": " << cause << '.' << std::endl;
}

void AnimationPathManipulator::setByMatrix(const osg::Matrixd& matrix) { _matrix = matrix; }
void AnimationPathManipulator::setByInverseMatrix(const osg::Matrixd& matrix)
{
    _matrix = osg::Matrixd::inverse(matrix);
}
osg::Matrixd AnimationPathManipulator::getMatrix() const { return _matrix; }
osg::Matrixd AnimationPathManipulator::getInverseMatrix() const { return osg::Matrixd::inverse(_matrix); }

void AnimationPathManipulator::home(double currentTime)
{
    const double first = _animationPath && _timeScale != 0 ? _animationPath->getFirstTime() / _timeScale : 0;
    _timeOffset = first - currentTime;
    _pauseTime = currentTime;
    _numOfFramesSinceStartOfTimedPeriod = -1;
}

void AnimationPathManipulator::home(const GUIEventAdapter& ea, GUIActionAdapter&) { home(ea.getTime()); }
void AnimationPathManipulator::init(const GUIEventAdapter& ea, GUIActionAdapter& us) { home(ea, us); }

void AnimationPathManipulator::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding("AnimationPath: Space", "Play the path from its start");
    usage.addKeyboardMouseBinding("AnimationPath: p", "Pause, or play on");
    usage.addKeyboardMouseBinding("AnimationPath: (", "Play slower");
    usage.addKeyboardMouseBinding("AnimationPath: )", "Play faster");
}

bool AnimationPathManipulator::handle(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    if (!valid()) return false;
    if (ea.getEventType() == GUIEventAdapter::FRAME)
    {
        handleFrame(_isPaused ? _pauseTime : ea.getTime());
        if (!_isPaused && !_animationPath->empty()) us.requestRedraw();
    }
    return ea.getEventType() == GUIEventAdapter::KEYDOWN && !ea.getHandled() && handleKey(ea, us);
}

bool AnimationPathManipulator::handleKey(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    constexpr double speedStep = 1.1;
    const double time = _isPaused ? _pauseTime : ea.getTime();
    switch (ea.getKey())
    {
    case ')': changeSpeed(speedStep, time); return true;
    case '(': changeSpeed(1 / speedStep, time); return true;
    case GUIEventAdapter::KEY_Space:
        _isPaused = false;
        home(ea, us);
        break;
    case 'p':
        _timeOffset -= ea.getTime() - time;
        _pauseTime = ea.getTime();
        _isPaused = !_isPaused;
        break;
    default: return false;
    }
    us.requestContinuousUpdate(false);
    us.requestRedraw();
    return true;
}

void AnimationPathManipulator::changeSpeed(double factor, double time)
{
    // The offset changes too, so that the camera does not jump.
    _timeOffset = (time + _timeOffset) / factor - time;
    _timeScale *= factor;
    OSG_NOTICE << "The camera path plays at " << 100 * _timeScale << "% of its speed." << std::endl;
}

void AnimationPathManipulator::startPeriod(double time, double pathTime)
{
    _numOfFramesSinceStartOfTimedPeriod = 0;
    _animStartOfTimedPeriod = pathTime;
    _realStartOfTimedPeriod = time;
}

void AnimationPathManipulator::handleFrame(double time)
{
    const double pathTime = (time + _timeOffset) * _timeScale;
    if (!_animationPath || !_animationPath->getMatrix(pathTime, _matrix)) return;
    if (_numOfFramesSinceStartOfTimedPeriod < 0) return startPeriod(time, pathTime);

    const int frames = ++_numOfFramesSinceStartOfTimedPeriod;
    const double period = _animationPath->getPeriod(), seconds = time - _realStartOfTimedPeriod;
    if (period <= 0 || std::abs(pathTime - _animStartOfTimedPeriod) < period) return;

    startPeriod(time, pathTime);
    if (_printOutTimingInfo)
        OSG_NOTICE << "The camera path took " << seconds << " s and " << frames << " frames: " << frames / seconds
                   << " frames a second." << std::endl;
    if (_animationCompletedCallback) _animationCompletedCallback->completed(this);
}

} // namespace osgGA
