#pragma once

#include <string>

namespace osgUtil::passes
{

/// The enumerator's name, for a single option.
std::string nameOfOption(unsigned option);

} // namespace osgUtil::passes
