// How a glTF file holds a buffer in its text.
#pragma once

#include <osgDB/ConvertBase64>

#include <sstream>

namespace osgPlugins::models
{
inline std::string dataUriOf(const std::string& bytes)
{
    std::istringstream in(bytes);
    std::ostringstream out;
    osgDB::Base64encoder().encode(in, out);
    std::string text = std::move(out).str();
    std::erase(text, '\n');
    return "data:application/octet-stream;base64," + text;
}

inline std::string bytesOfDataUri(const std::string& uri)
{
    std::istringstream in(uri.substr(uri.find(',') + 1));
    std::ostringstream out;
    osgDB::Base64decoder().decode(in, out);
    return std::move(out).str();
}
} // namespace osgPlugins::models
