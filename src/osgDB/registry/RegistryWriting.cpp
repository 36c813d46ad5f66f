#include <osgDB/Registry>

#include "osgDB/files/StagedFile.h"
#include "osgDB/registry/Causes.h"
#include "osgDB/registry/Kinds.h"
#include "osgDB/registry/Offering.h"

namespace osgDB
{

template<class Write>
ReaderWriter::WriteResult Registry::write(const std::string& fileName, const Options* options, Write writeWith)
{
    files::StagedFile staged(fileName);

    // A format looks for the files that it embeds beside the one that it writes.
    osg::ref_ptr<Options> widened;
    if (staged.isStaged())
    {
        widened = options ? options->cloneOptions() : new Options;
        widened->getDatabasePathList().push_front(getFilePath(fileName));
    }

    ReaderWriter::WriteResult best;
    offerToFormats(fileName, [&](ReaderWriter& format) {
        keepMoreTelling(best, writeWith(format, staged.path(), widened ? widened.get() : options));
        return best.success();
    });

    if (best.success())
    {
        const std::error_code error = staged.commit();
        return error ? ReaderWriter::WriteResult(error.message()) : best;
    }
    std::string& message = best.message();
    if (best.notHandled() && message.empty()) message = whyNotHandled(fileName, "write");
    if (best.error() && !files::whyUnwritable(fileName).empty()) message = files::whyUnwritable(fileName);
    // The user knows nothing of the temporary folder.
    if (const std::size_t at = message.find(staged.path()); at != message.npos)
        message.replace(at, staged.path().size(), fileName);
    return best;
}

#define DEFINE_WRITE(Kind, hint)                                                                                       \
    ReaderWriter::WriteResult Registry::write##Kind(const osg::Kind& object, const std::string& fileName,              \
                                                    const Options* options)                                            \
    {                                                                                                                  \
        WriteFileCallback* callback = options ? options->getWriteFileCallback() : nullptr;                             \
        if (!callback) callback = getWriteFileCallback();                                                              \
        return callback ? callback->write##Kind(object, fileName, options)                                             \
                        : write##Kind##Implementation(object, fileName, options);                                      \
    }                                                                                                                  \
    ReaderWriter::WriteResult Registry::write##Kind##Implementation(                                                   \
        const osg::Kind& object, const std::string& fileName, const Options* options)                                  \
    {                                                                                                                  \
        return write(fileName, options, [&](ReaderWriter& format, const std::string& path, const Options* given) {     \
            return format.write##Kind(object, path, given);                                                            \
        });                                                                                                            \
    }
OSGDB_KINDS(DEFINE_WRITE)
#undef DEFINE_WRITE

} // namespace osgDB
