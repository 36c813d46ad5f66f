#pragma once

#include <string>
#include <string_view>

namespace osgDB::serialization
{

/// With padding, and a line feed after every 72 characters and at the end.
std::string encodeBase64(std::string_view bytes);

/// Characters outside the alphabet are ignored.
void appendDecodedBase64(std::string_view text, std::string& bytes);

} // namespace osgDB::serialization
