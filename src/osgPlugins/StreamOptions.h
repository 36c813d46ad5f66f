#pragma once

#include <osgDB/Options>
#include <osgDB/Registry>

namespace osgPlugins
{
/// Plugin data with which `readObject` gives an archive's member as it is, in an osg::UByteArray. It is for the parts
/// of a model that are no object by themselves, such as an OBJ file's materials.
constexpr const char* memberAsBytes = "MEMBER_AS_BYTES";

/// A stream has no name, so the options say where the file is and which kind of native file it is.
inline osg::ref_ptr<osgDB::Options> optionsForStream(const std::string& extension, const std::string& folder,
                                                     const osgDB::Options* options)
{
    if (!options) options = osgDB::Registry::instance()->getOptions();
    osg::ref_ptr<osgDB::Options> inner = options ? options->cloneOptions() : new osgDB::Options;
    inner->getDatabasePathList().push_front(folder);
    if (extension == "osgt" || extension == "osgx")
        inner->setPluginStringData("fileType", extension == "osgt" ? "Ascii" : "XML");
    else
        inner->removePluginStringData("fileType");
    return inner;
}
} // namespace osgPlugins
