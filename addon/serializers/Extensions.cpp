#include "Extensions.h"

#include <osgDB/Registry>

#include <algorithm>

namespace wrappers
{
namespace
{

const char* const extensionMark = "osg::Extension";
constexpr unsigned int extensionVersion = 1;

// The streams offer no other way to look ahead, or to ask whether blocks have sizes.
struct InputAccess : osgDB::InputStream
{
    static osgDB::InputIterator& iteratorOf(osgDB::InputStream& is) { return *(is.*&InputAccess::_in); }
};
struct OutputAccess : osgDB::OutputStream
{
    static bool hasBlockSizes(osgDB::OutputStream& os) { return os.*&OutputAccess::_useRobustBinaryFormat; }
};

/// Whether a binary stream goes on with the mark and this name, each after its length. It is left where it was.
bool isNextInBinary(osgDB::InputStream& is, const std::string& name)
{
    osgDB::InputIterator& iterator = InputAccess::iteratorOf(is);
    if (!iterator.getSupportBinaryBrackets()) return false;
    const std::string mark = extensionMark;
    const std::size_t lengthSize = 4, nameStart = 2 * lengthSize + mark.size();
    std::string ahead(nameStart + name.size(), '\0');
    std::streambuf& bytes = *iterator.getStream()->rdbuf();
    bytes.pubseekoff(-bytes.sgetn(&ahead[0], ahead.size()), std::ios::cur, std::ios::in);
    const char nameLength = ahead[iterator.getByteSwap() ? nameStart - 1 : nameStart - lengthSize];
    return ahead.compare(lengthSize, mark.size(), mark) == 0 && std::size_t(nameLength) == name.size() &&
           ahead.substr(nameStart) == name;
}

class ExtensionSerializer : public osgDB::BaseSerializer
{
public:
    explicit ExtensionSerializer(const std::vector<Extension>& extensions)
        : BaseSerializer(READ_WRITE_PROPERTY), _extensions(extensions)
    {}

    const std::string& getName() const override { return _name; }

    bool read(osgDB::InputStream& is, osg::Object& object) override
    {
        while (!is.getException() && takeMark(is)) readBlock(is, object);
        return true;
    }

    bool write(osgDB::OutputStream& os, const osg::Object& object) override
    {
        for (const Extension& extension : _extensions)
        {
            if (!extension.isUsedBy(object)) continue;
            if (os.isBinary() && !OutputAccess::hasBlockSizes(os))
            {
                os.throwException(object.getCompoundClassName() + " cannot be written with RobustBinaryFormat=false");
                return false;
            }
            os << std::string(extensionMark) << extension.name << extensionVersion << os.BEGIN_BRACKET << std::endl;
            Transfer io(os);
            extension.transfer(io, const_cast<osg::Object&>(object));
            os << os.END_BRACKET << std::endl;
        }
        return true;
    }

private:
    /// In binary the end of the record is not known, and an extension of another name may be the enclosing record's.
    bool takeMark(osgDB::InputStream& is) const
    {
        if (!is.isBinary()) return is.matchString(extensionMark);
        const auto isNext = [&is](const Extension& extension) { return isNextInBinary(is, extension.name); };
        if (std::none_of(_extensions.begin(), _extensions.end(), isNext)) return false;
        std::string mark;
        is >> mark;
        return true;
    }

    void readBlock(osgDB::InputStream& is, osg::Object& object) const
    {
        std::string name;
        unsigned int version = 0;
        is >> name >> version >> is.BEGIN_BRACKET;
        const auto known = std::find_if(_extensions.begin(), _extensions.end(),
                                        [&name](const Extension& extension) { return extension.name == name; });
        Transfer io(is);
        if (known != _extensions.end())
            known->transfer(io, object);
        else
            OSG_WARN << object.getCompoundClassName() << " has the unknown extension \"" << name
                     << "\", which is passed over" << std::endl;
        // A later version may have appended fields.
        if (!is.getException()) is.advanceToCurrentEndBracket();
    }

    const std::string _name = "Extensions";
    std::vector<Extension> _extensions;
};

} // namespace

void addExtensions(osgDB::ObjectWrapper& wrapper, const std::vector<Extension>& extensions)
{
    wrapper.addSerializer(new ExtensionSerializer(extensions), osgDB::BaseSerializer::RW_USER);
}

void addExtensions(const std::string& className, const std::vector<Extension>& extensions)
{
    if (osgDB::ObjectWrapper* wrapper = osgDB::Registry::instance()->getObjectWrapperManager()->findWrapper(className))
        addExtensions(*wrapper, extensions);
    else
        OSG_WARN << className << " has no wrapper, so files will lack its extensions" << std::endl;
}

} // namespace wrappers
