#include "Session.h"

#include "osgDB/serialization/FileFormat.h"

#include <osg/Notify>

namespace osgDB::dotosg
{

std::string describe(const osg::Object& object)
{
    return object.getCompoundClassName() +
           (object.getName().empty() ? "" : ' ' + serialization::excerpt(object.getName()));
}

bool Nesting::enter(const osg::Object& object)
{
    _levels.push_back({&object});
    return _levels.size() <= serialization::maximumNesting;
}

void Nesting::share()
{
    _levels.back().isShared = true;
    _heights[_levels.back().object] = 0;
}

void Nesting::leave()
{
    const Level left = _levels.back();
    _levels.pop_back();
    if (left.isShared) _heights[left.object] = left.below + 1;
    holdBelow(left.below + 1);
}

bool Nesting::revisit(const osg::Object& object)
{
    const auto known = _heights.find(&object);
    return known == _heights.end() || holdBelow(known->second);
}

bool Nesting::holdBelow(std::size_t levels)
{
    if (!_levels.empty()) _levels.back().below = std::max(_levels.back().below, levels);
    return _levels.size() + levels <= serialization::maximumNesting;
}

bool Nesting::isOpen(const osg::Object& object) const
{
    const auto known = _heights.find(&object);
    return known != _heights.end() && known->second == 0;
}

std::string Nesting::tooDeep()
{
    return "objects are nested more than " + std::to_string(serialization::maximumNesting) + " deep";
}

void Session::keepError(const std::string& message)
{
    if (!std::exchange(_failed, true)) _error = message;
}

void Session::warnOnce(const std::string& place, const std::string& text, const std::string& detail)
{
    // A file of another format would give a warning for each of its words.
    constexpr std::size_t mostWarnings = 100;
    if (_failed || _warned.size() > mostWarnings || !_warned.insert(text).second) return;
    if (_warned.size() > mostWarnings)
        OSG_WARN << source() << "further warnings are not shown" << std::endl;
    else
        OSG_WARN << source() << place << text << detail << std::endl;
}

std::string Session::context() const
{
    return nesting.innermost() ? " (in " + describe(*nesting.innermost()) + ')' : "";
}

} // namespace osgDB::dotosg
