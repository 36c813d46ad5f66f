#include <osg/Stats>

#include <algorithm>
#include <mutex>
#include <utility>

namespace osg
{

Stats::Stats(const std::string& name) : Stats(name, 25) {}
Stats::Stats(const std::string& name, unsigned int numberOfFrames) : _name(name) { allocate(numberOfFrames); }
Stats::~Stats() = default;

void Stats::allocate(unsigned int numberOfFrames)
{
    const std::lock_guard lock(_mutex);
    _latestFrameNumber = 0;
    _attributeMapList.assign(std::max(1u, numberOfFrames), AttributeMap());
}

unsigned int Stats::getEarliestFrameNumber() const
{
    const std::lock_guard lock(_mutex);
    return _latestFrameNumber - std::min(_latestFrameNumber, static_cast<unsigned int>(_attributeMapList.size() - 1));
}

int Stats::getIndex(unsigned int frameNumber) const
{
    const bool kept = frameNumber <= _latestFrameNumber && _latestFrameNumber - frameNumber < _attributeMapList.size();
    return kept ? static_cast<int>(frameNumber % _attributeMapList.size()) : -1;
}

bool Stats::setAttribute(unsigned int frameNumber, const std::string& attributeName, double value)
{
    const std::lock_guard lock(_mutex);
    if (frameNumber > _latestFrameNumber)
    {
        const std::size_t slots = _attributeMapList.size();
        const std::size_t newFrames = std::min<std::size_t>(frameNumber - _latestFrameNumber, slots);
        for (std::size_t age = 0; age < newFrames; ++age) _attributeMapList[(frameNumber - age) % slots].clear();
        _latestFrameNumber = frameNumber;
    }
    const int index = getIndex(frameNumber);
    if (index >= 0) _attributeMapList[index][attributeName] = value;
    return index >= 0;
}

bool Stats::getAttribute(unsigned int frameNumber, const std::string& attributeName, double& value) const
{
    const std::lock_guard lock(_mutex);
    return getAttributeNoMutex(frameNumber, attributeName, value);
}

bool Stats::getAttributeNoMutex(unsigned int frameNumber, const std::string& attributeName, double& value) const
{
    const int index = getIndex(frameNumber);
    if (index < 0 || !_attributeMapList[index].contains(attributeName)) return false;
    value = _attributeMapList[index].at(attributeName);
    return true;
}

bool Stats::getAveragedAttribute(const std::string& attributeName, double& value, bool averageInInverseSpace) const
{
    return getAveragedAttribute(0, ~0u, attributeName, value, averageInInverseSpace);
}

bool Stats::getAveragedAttribute(unsigned int startFrameNumber, unsigned int endFrameNumber,
                                 const std::string& attributeName, double& value, bool averageInInverseSpace) const
{
    const std::lock_guard lock(_mutex);
    const auto [from, to] = std::minmax(startFrameNumber, endFrameNumber);
    double sum = 0.0;
    int count = 0;
    for (unsigned long long frame = std::max(from, getEarliestFrameNumber()); frame <= std::min(to, _latestFrameNumber);
         ++frame)
    {
        double sample = 0.0;
        if (!getAttributeNoMutex(static_cast<unsigned int>(frame), attributeName, sample)) continue;
        sum += averageInInverseSpace ? 1.0 / sample : sample;
        ++count;
    }
    if (count > 0) value = averageInInverseSpace ? count / sum : sum / count;
    return count > 0;
}

const Stats::AttributeMap& Stats::getAttributeMapNoMutex(unsigned int frameNumber) const
{
    const int index = getIndex(frameNumber);
    return index < 0 ? _invalidAttributeMap : _attributeMapList[index];
}

Stats::AttributeMap& Stats::getAttributeMapNoMutex(unsigned int frameNumber)
{
    return const_cast<AttributeMap&>(std::as_const(*this).getAttributeMapNoMutex(frameNumber));
}

const Stats::AttributeMap& Stats::getAttributeMap(unsigned int frameNumber) const
{
    const std::lock_guard lock(_mutex);
    return getAttributeMapNoMutex(frameNumber);
}

Stats::AttributeMap& Stats::getAttributeMap(unsigned int frameNumber)
{
    return const_cast<AttributeMap&>(std::as_const(*this).getAttributeMap(frameNumber));
}

void Stats::collectStats(const std::string& group, bool flag)
{
    const std::lock_guard lock(_mutex);
    _collectMap[group] = flag;
}

bool Stats::collectStats(const std::string& group) const
{
    const std::lock_guard lock(_mutex);
    const auto entry = _collectMap.find(group);
    return entry != _collectMap.end() && entry->second;
}

void Stats::report(std::ostream& out, const char* indent) const
{
    const std::lock_guard lock(_mutex);
    for (unsigned long long frame = getEarliestFrameNumber(); frame <= _latestFrameNumber; ++frame)
        report(out, static_cast<unsigned int>(frame), indent);
}

void Stats::report(std::ostream& out, unsigned int frameNumber, const char* indent) const
{
    const std::lock_guard lock(_mutex);
    const char* margin = indent ? indent : "";
    out << margin << "Stats " << _name << " FrameNumber " << frameNumber << '\n';
    for (const auto& [name, value] : getAttributeMapNoMutex(frameNumber))
        out << margin << "    " << name << '\t' << value << '\n';
    out.flush();
}

} // namespace osg
