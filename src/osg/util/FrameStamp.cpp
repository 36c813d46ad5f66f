#include <osg/FrameStamp>

namespace osg
{

FrameStamp::FrameStamp() = default;
FrameStamp::FrameStamp(const FrameStamp&) = default;
FrameStamp& FrameStamp::operator=(const FrameStamp&) = default;
FrameStamp::~FrameStamp() = default;

} // namespace osg
