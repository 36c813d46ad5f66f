#include <osgDB/ReaderWriter>

#include "osgDB/registry/Kinds.h"

#include <osgDB/Archive>
#include <osgDB/FileNameUtils>

namespace osgDB
{

namespace
{

template<class Kind> Kind* takeAs(osg::ref_ptr<osg::Object>& object)
{
    Kind* typed = dynamic_cast<Kind*>(object.get());
    if (typed) object.release(); // NOLINT(bugprone-unused-return-value)
    return typed;
}

} // namespace

#define DEFINE_KIND(Kind, hint)                                                                                        \
    osg::Kind* ReaderWriter::ReadResult::get##Kind() { return dynamic_cast<osg::Kind*>(_object.get()); }               \
    osg::Kind* ReaderWriter::ReadResult::take##Kind() { return takeAs<osg::Kind>(_object); }                           \
    ReaderWriter::ReadResult ReaderWriter::read##Kind(const std::string&, const Options*) const                        \
    {                                                                                                                  \
        return ReadResult::NOT_IMPLEMENTED;                                                                            \
    }                                                                                                                  \
    ReaderWriter::ReadResult ReaderWriter::read##Kind(std::istream&, const Options*) const                             \
    {                                                                                                                  \
        return ReadResult::NOT_IMPLEMENTED;                                                                            \
    }                                                                                                                  \
    ReaderWriter::WriteResult ReaderWriter::write##Kind(const osg::Kind&, const std::string&, const Options*) const    \
    {                                                                                                                  \
        return WriteResult::NOT_IMPLEMENTED;                                                                           \
    }                                                                                                                  \
    ReaderWriter::WriteResult ReaderWriter::write##Kind(const osg::Kind&, std::ostream&, const Options*) const         \
    {                                                                                                                  \
        return WriteResult::NOT_IMPLEMENTED;                                                                           \
    }
OSGDB_KINDS(DEFINE_KIND)
#undef DEFINE_KIND

Archive* ReaderWriter::ReadResult::getArchive() { return dynamic_cast<Archive*>(_object.get()); }
Archive* ReaderWriter::ReadResult::takeArchive() { return takeAs<Archive>(_object); }

ReaderWriter::ReadResult ReaderWriter::openArchive(const std::string&, ArchiveStatus, unsigned int,
                                                   const Options*) const
{
    return ReadResult::NOT_IMPLEMENTED;
}

ReaderWriter::ReadResult ReaderWriter::openArchive(std::istream&, const Options*) const
{
    return ReadResult::NOT_IMPLEMENTED;
}

std::string ReaderWriter::ReadResult::statusMessage() const
{
    static constexpr const char* words[] = {"the format cannot read this kind of content",
                                            "no format handles the file",
                                            "file not found",
                                            "the file is damaged",
                                            "file loaded",
                                            "file loaded from the cache",
                                            "file requested",
                                            "there is not enough memory"};
    return _message.empty() ? words[_status] : _message;
}

std::string ReaderWriter::WriteResult::statusMessage() const
{
    static constexpr const char* words[] = {"the format cannot write this kind of content",
                                            "no format handles the file", "the format reported an error", "file saved"};
    return _message.empty() ? words[_status] : _message;
}

ReaderWriter::ReaderWriter() = default;
ReaderWriter::~ReaderWriter() = default;

ReaderWriter::ReaderWriter(const ReaderWriter& other, const osg::CopyOp& copyop)
    : Object(other, copyop), _supportedProtocols(other._supportedProtocols),
      _supportedExtensions(other._supportedExtensions), _supportedOptions(other._supportedOptions)
{}

void ReaderWriter::supportsProtocol(const std::string& protocol, const std::string& description)
{
    Registry::instance()->registerProtocol(protocol);
    _supportedProtocols[convertToLowerCase(protocol)] = description;
}

void ReaderWriter::supportsExtension(const std::string& extension, const std::string& description)
{
    _supportedExtensions[convertToLowerCase(extension)] = description;
}

void ReaderWriter::supportsOption(const std::string& option, const std::string& description)
{
    _supportedOptions[option] = description;
}

bool ReaderWriter::acceptsExtension(const std::string& extension) const
{
    return supportedExtensions().contains(convertToLowerCase(extension));
}

bool ReaderWriter::acceptsProtocol(const std::string& protocol) const
{
    return supportedProtocols().contains(convertToLowerCase(protocol));
}

ReaderWriter::Features ReaderWriter::supportedFeatures() const { return FEATURE_ALL; }

ReaderWriter::FeatureList ReaderWriter::featureAsString(Features feature)
{
    // In the order of the bits.
    static constexpr const char* names[] = {"readObject", "readImage",   "readHeightField", "readNode",
                                            "readShader", "writeObject", "writeImage",      "writeHeightField",
                                            "writeNode",  "writeShader", "readScript",      "writeScript"};
    FeatureList list;
    for (std::size_t bit = 0; bit < std::size(names); ++bit)
        if (feature >> bit & 1) list.emplace_back(names[bit]);
    return list;
}

bool ReaderWriter::fileExists(const std::string& fileName, const Options*) const { return osgDB::fileExists(fileName); }

} // namespace osgDB
