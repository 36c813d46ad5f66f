#include <osgDB/Callbacks>

#include "osgDB/registry/Kinds.h"

#include <osgDB/Registry>

namespace osgDB
{

std::string FindFileCallback::findDataFile(const std::string& fileName, const Options* options,
                                           CaseSensitivity caseSensitivity)
{
    return Registry::instance()->findDataFileImplementation(fileName, options, caseSensitivity);
}

std::string FindFileCallback::findLibraryFile(const std::string& fileName, const Options* options,
                                              CaseSensitivity caseSensitivity)
{
    return Registry::instance()->findLibraryFileImplementation(fileName, options, caseSensitivity);
}

ReaderWriter::ReadResult ReadFileCallback::openArchive(const std::string& fileName, ReaderWriter::ArchiveStatus status,
                                                       unsigned int indexBlockSizeHint, const Options* options)
{
    return Registry::instance()->openArchiveImplementation(fileName, status, indexBlockSizeHint, options);
}

#define DEFINE_CALLBACKS(Kind, hint)                                                                                   \
    ReaderWriter::ReadResult ReadFileCallback::read##Kind(const std::string& fileName, const Options* options)         \
    {                                                                                                                  \
        return Registry::instance()->read##Kind##Implementation(fileName, options);                                    \
    }                                                                                                                  \
    ReaderWriter::WriteResult WriteFileCallback::write##Kind(const osg::Kind& object, const std::string& fileName,     \
                                                             const Options* options)                                   \
    {                                                                                                                  \
        return Registry::instance()->write##Kind##Implementation(object, fileName, options);                           \
    }
OSGDB_KINDS(DEFINE_CALLBACKS)
#undef DEFINE_CALLBACKS

} // namespace osgDB
