#pragma once

#include <string>

// Questions for fontconfig. The answers are paths: empty if there is no such font, or no fontconfig in this build.
namespace osgText
{
/// The best outline font for a pattern such as "monospace".
std::string matchInstalledFont(const char* pattern);

/// The font whose file has this name, in any letter case.
std::string findInstalledFont(const std::string& simpleFileName);
} // namespace osgText
