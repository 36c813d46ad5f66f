#include "OsgaArchive.h"

namespace osgPlugins
{
namespace
{
class ReaderWriterOsga : public ArchiveFormat
{
public:
    ReaderWriterOsga() { supportsExtension("osga", "OpenSceneGraph archive"); }

    const char* className() const override { return "OSGA archives"; }

    ReadResult readNode(const std::string& name, const Options* options) const override
    {
        return readMaster(name, options, &osgDB::Archive::readNode);
    }

    ReadResult readImage(const std::string& name, const Options* options) const override
    {
        return readMaster(name, options, &osgDB::Archive::readImage);
    }

protected:
    osg::ref_ptr<osgDB::Archive> open(const std::string& path, ArchiveStatus status,
                                      unsigned int indexBlockSize) const override
    {
        return new OsgaArchive(path, status, indexBlockSize);
    }

private:
    ReadResult readMaster(const std::string& name, const Options* options,
                          ReadResult (osgDB::Archive::*read)(const std::string&, const Options*) const) const
    {
        return withArchive(name, options, [&](const osgDB::Archive& archive) {
            const std::string master = archive.getMasterFileName();
            return master.empty() ? ReadResult(name + ": the archive is empty") : (archive.*read)(master, options);
        });
    }
};
} // namespace

REGISTER_OSGPLUGIN(osga, ReaderWriterOsga)
} // namespace osgPlugins
