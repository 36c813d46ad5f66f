#include <osgDB/Archive>

#include "osg/util/Text.h"
#include "osgDB/registry/Causes.h"

namespace osgDB
{

Archive::Archive() = default;
Archive::~Archive() = default;

DirectoryContents Archive::getDirectoryContents(const std::string& folder) const
{
    FileNameList members;
    getFileNames(members);

    std::vector<std::string> wanted, elements;
    getPathElements(folder, wanted);
    std::set<std::string> names;
    for (const std::string& member : members)
    {
        getPathElements(member, elements);
        if (elements.size() > wanted.size() && std::equal(wanted.begin(), wanted.end(), elements.begin()))
            names.insert(elements[wanted.size()]);
    }
    return {names.begin(), names.end()};
}

Archive* openArchive(const std::string& fileName, ReaderWriter::ArchiveStatus status, unsigned int indexBlockSizeHint)
{
    return openArchive(fileName, status, indexBlockSizeHint, Registry::instance()->getOptions());
}

Archive* openArchive(const std::string& fileName, ReaderWriter::ArchiveStatus status, unsigned int indexBlockSizeHint,
                     Options* options)
{
    ReaderWriter::ReadResult result = Registry::instance()->openArchive(fileName, status, indexBlockSizeHint, options);
    if (result.validArchive())
        Registry::instance()->addArchiveExtension(getFileExtension(fileName));
    else
        reportFailure("open", fileName, result);
    return result.takeArchive();
}

} // namespace osgDB
