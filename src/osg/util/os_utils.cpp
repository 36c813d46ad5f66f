#include <osg/os_utils>

#include <cstdlib>
#include <cstring>

int osg_system(const char* command) { return std::system(command); }

namespace osg
{

unsigned int getClampedLength(const char* text, unsigned int maxNumChars)
{
    return static_cast<unsigned int>(strnlen(text, maxNumChars));
}

bool getEnvVar(const char* name, std::string& value)
{
    const char* found = std::getenv(name);
    if (found) value = found;
    return found != nullptr;
}

std::string getEnvVar(const char* name)
{
    std::string value;
    getEnvVar(name, value);
    return value;
}

} // namespace osg
