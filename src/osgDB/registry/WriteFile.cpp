#include <osgDB/WriteFile>

#include "osgDB/registry/Causes.h"
#include "osgDB/registry/Kinds.h"

namespace osgDB
{

#define DEFINE_WRITE_FILE(Kind, hint)                                                                                  \
    bool write##Kind##File(const osg::Kind& object, const std::string& fileName, const Options* options)               \
    {                                                                                                                  \
        const ReaderWriter::WriteResult result = Registry::instance()->write##Kind(object, fileName, options);         \
        if (!result.success()) reportFailure("write", fileName, result);                                               \
        return result.success();                                                                                       \
    }                                                                                                                  \
    bool write##Kind##File(const osg::Kind& object, const std::string& fileName)                                       \
    {                                                                                                                  \
        return write##Kind##File(object, fileName, Registry::instance()->getOptions());                                \
    }
OSGDB_KINDS(DEFINE_WRITE_FILE)
#undef DEFINE_WRITE_FILE

} // namespace osgDB
