#include <osgDB/BaseSerializer>

#include "FileFormat.h"

namespace osgDB
{

BaseSerializer::~BaseSerializer() = default;

void BaseSerializer::setUsage(bool hasGetter, bool hasSetter)
{
    _usage = (hasGetter && hasSetter ? READ_WRITE_PROPERTY : 0) | (hasGetter ? GET_PROPERTY : 0) |
             (hasSetter ? SET_PROPERTY : 0);
}

bool BaseSerializer::enterValue(OutputStream& os, const std::string& name, bool differsFromDefault)
{
    if (os.isBinary()) return true;
    if (differsFromDefault) os << os.PROPERTY(name.c_str());
    return differsFromDefault;
}

bool BaseSerializer::enterOptional(OutputStream& os, const std::string& name, bool present)
{
    if (!os.isBinary()) return enterValue(os, name, present);
    os << present;
    return present;
}

bool BaseSerializer::enterFlags(InputStream& is, const std::string& name)
{
    return is.getFileVersion() < serialization::bareFlagsVersion ? enterOptional(is, name) : enterValue(is, name);
}

bool BaseSerializer::enterFlags(OutputStream& os, const std::string& name, bool differsFromDefault)
{
    return os.getFileVersion() < serialization::bareFlagsVersion ? enterOptional(os, name, differsFromDefault)
                                                                 : enterValue(os, name, differsFromDefault);
}

bool BaseSerializer::enterPointer(InputStream& is, const std::string& name)
{
    if (!enterValue(is, name)) return false;
    bool present = false;
    is >> present;
    if (present && !is.isBinary()) is >> is.BEGIN_BRACKET;
    return present;
}

bool BaseSerializer::enterPointer(OutputStream& os, const std::string& name, bool present, bool differsFromDefault)
{
    if (!enterValue(os, name, present || differsFromDefault)) return false;
    os << present;
    if (os.isBinary()) return present;
    if (present) os << os.BEGIN_BRACKET;
    os << std::endl;
    return present;
}

unsigned int BaseSerializer::enterList(InputStream& is, const std::string& name)
{
    if (!enterValue(is, name)) return 0;
    const unsigned int count = is.readSize();
    if (is.isBinary()) return count;
    if (count > 0)
        is >> is.BEGIN_BRACKET;
    else if (is.peek(2) == "{") // Exporters write an empty block here.
        is >> is.BEGIN_BRACKET >> is.END_BRACKET;
    return count;
}

bool BaseSerializer::enterList(OutputStream& os, const std::string& name, std::size_t size)
{
    if (!enterValue(os, name, size > 0)) return false;
    os.writeSize(size);
    if (!os.isBinary()) os << os.BEGIN_BRACKET << std::endl;
    return size > 0;
}

void BaseSerializer::leaveBlock(OutputStream& os)
{
    if (!os.isBinary()) os << os.END_BRACKET << std::endl;
}

} // namespace osgDB
