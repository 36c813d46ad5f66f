#include <osgDB/AuthenticationMap>

#include <osgDB/FileNameUtils>

namespace osgDB
{

AuthenticationMap::AuthenticationMap() = default;
AuthenticationMap::~AuthenticationMap() = default;

void AuthenticationMap::addAuthenticationDetails(const std::string& path, AuthenticationDetails* details)
{
    _authenticationMap[path] = details;
}

const AuthenticationDetails* AuthenticationMap::getAuthenticationDetails(const std::string& path) const
{
    for (std::string place = path; !place.empty(); place = getFilePath(place))
        if (const auto entry = _authenticationMap.find(place); entry != _authenticationMap.end())
            return entry->second.get();
    return nullptr;
}

} // namespace osgDB
