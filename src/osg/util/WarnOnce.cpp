#include "WarnOnce.h"

#include <osg/Notify>

#include <mutex>
#include <set>

namespace osg
{
namespace
{

bool isNewWarning(const std::string& message)
{
    // Never destroyed, because the destructors of other statics may warn.
    static auto& mutex = *new std::mutex;
    static auto& warned = *new std::set<std::string>;
    const std::lock_guard<std::mutex> lock(mutex);
    return warned.insert(message).second;
}

} // namespace

void warnOnce(const std::string& message)
{
    if (isNewWarning(message)) OSG_WARN << message << std::endl;
}

} // namespace osg
