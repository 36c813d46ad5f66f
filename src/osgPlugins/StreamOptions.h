#pragma once

#include <osgDB/Options>
#include <osgDB/Registry>

namespace osgPlugins
{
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
