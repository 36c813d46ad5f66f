#pragma once

#include <osg/Export>

#include <string>

namespace osg
{

/// Warns the first time that it sees this text. For problems that would otherwise be reported in every frame.
OSG_EXPORT void warnOnce(const std::string& message);

} // namespace osg
