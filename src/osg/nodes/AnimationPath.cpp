#include <osg/AnimationPath>

#include "ChildLists.h"
#include "Placement.h"
#include <iomanip>
#include <locale>
#include <osg/io_utils>

namespace osg
{

namespace
{

using PathPoint = AnimationPath::ControlPoint;

nodes::Placement placementOf(const PathPoint& point)
{
    return {point.getPosition(), point.getRotation(), point.getScale()};
}

/// Brings a time outside the path into it.
double timeWithin(const AnimationPath& path, double time)
{
    const double first = path.getFirstTime(), period = path.getPeriod();
    if (path.getLoopMode() == AnimationPath::NO_LOOPING || !(period > 0)) return time;

    const double cycle = path.getLoopMode() == AnimationPath::SWING ? 2 * period : period;
    const double phase = time - first - cycle * std::floor((time - first) / cycle);
    return first + (phase > period ? cycle - phase : phase);
}

template<class MatrixType>
bool readPathMatrix(const AnimationPath& path, double time, void (PathPoint::*read)(MatrixType&) const,
                    MatrixType& matrix)
{
    PathPoint point;
    const bool found = path.getInterpolatedControlPoint(time, point);
    if (found) (point.*read)(matrix);
    return found;
}

} // namespace

void AnimationPath::ControlPoint::interpolate(double ratio, const ControlPoint& first, const ControlPoint& second)
{
    const auto mix = [ratio](const Vec3d& a, const Vec3d& b) { return a * (1 - ratio) + b * ratio; };
    _rotation.slerp(ratio, first._rotation, second._rotation);
    _position = mix(first._position, second._position);
    _scale = mix(first._scale, second._scale);
}

void AnimationPath::ControlPoint::getMatrix(Matrixf& matrix) const { matrix = placementOf(*this).matrix(); }
void AnimationPath::ControlPoint::getMatrix(Matrixd& matrix) const { matrix = placementOf(*this).matrix(); }
void AnimationPath::ControlPoint::getInverse(Matrixf& matrix) const { matrix = placementOf(*this).inverse(); }
void AnimationPath::ControlPoint::getInverse(Matrixd& matrix) const { matrix = placementOf(*this).inverse(); }

AnimationPath::AnimationPath() = default;

AnimationPath::AnimationPath(const AnimationPath& other, const CopyOp& copyop)
    : Object(other, copyop), _timeControlPointMap(other._timeControlPointMap), _loopMode(other._loopMode)
{}

AnimationPath::~AnimationPath() = default;

void AnimationPath::insert(double time, const ControlPoint& controlPoint)
{
    _timeControlPointMap.insert_or_assign(time, controlPoint);
}

double AnimationPath::getFirstTime() const { return empty() ? 0 : _timeControlPointMap.begin()->first; }
double AnimationPath::getLastTime() const { return empty() ? 0 : _timeControlPointMap.rbegin()->first; }

bool AnimationPath::getInterpolatedControlPoint(double time, ControlPoint& controlPoint) const
{
    if (empty()) return false;

    time = timeWithin(*this, time);
    const auto after = _timeControlPointMap.upper_bound(time);
    const auto before = after == _timeControlPointMap.begin() ? after : std::prev(after);
    if (before == after || after == _timeControlPointMap.end())
        controlPoint = before->second;
    else
        controlPoint.interpolate((time - before->first) / (after->first - before->first), before->second,
                                 after->second);
    return true;
}

bool AnimationPath::getMatrix(double time, Matrixf& matrix) const
{
    return readPathMatrix(*this, time, &ControlPoint::getMatrix, matrix);
}

bool AnimationPath::getMatrix(double time, Matrixd& matrix) const
{
    return readPathMatrix(*this, time, &ControlPoint::getMatrix, matrix);
}

bool AnimationPath::getInverse(double time, Matrixf& matrix) const
{
    return readPathMatrix(*this, time, &ControlPoint::getInverse, matrix);
}

bool AnimationPath::getInverse(double time, Matrixd& matrix) const
{
    return readPathMatrix(*this, time, &ControlPoint::getInverse, matrix);
}

void AnimationPath::read(std::istream& in)
{
    const std::locale userLocale = in.imbue(std::locale::classic());
    constexpr int byteOrderMarkStart = 0xEF;
    if (in.peek() == byteOrderMarkStart) in.ignore(3);

    for (int count = 1; (in >> std::ws).good(); ++count)
    {
        double time = 0;
        Vec3d position;
        Quat rotation;
        if (in >> time >> position >> rotation)
            insert(time, ControlPoint(position, rotation));
        else
            OSG_WARN << nodes::describe(*this) << ": point " << count
                     << " is not eight numbers (time, position, quaternion), so the path ends there." << std::endl;
    }
    in.imbue(userLocale);
}

void AnimationPath::write(TimeControlPointMap::const_iterator point, std::ostream& out) const
{
    std::ostringstream line;
    line.imbue(std::locale::classic());
    line << std::setprecision(15) << point->first << ' ' << point->second.getPosition() << ' '
         << point->second.getRotation();
    out << line.str() << '\n';
}

void AnimationPath::write(std::ostream& out) const
{
    for (auto point = _timeControlPointMap.begin(); point != _timeControlPointMap.end(); ++point) write(point, out);
    out.flush();
}

} // namespace osg
