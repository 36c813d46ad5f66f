#pragma once

#include <osg/Image>
#include <osgDB/FileUtils>
#include <osgDB/Options>

#include <map>
#include <string>

namespace ive
{

/// The options of one read or write, and the other files that it has touched.
struct Surroundings
{
    /// A copy, with the file's folder at the front of its path list.
    osg::ref_ptr<osgDB::Options> options;
    /// Empty for a stream.
    std::string fileName;

    std::map<std::string, osg::ref_ptr<osg::Image>> imagesRead;
    /// By their stored names. A writer keeps only the names.
    std::map<std::string, osg::ref_ptr<osg::Object>> fonts;
    std::map<const osg::Image*, std::string> imagesWritten;
    std::map<std::string, const osg::Node*> nodesWritten;
    unsigned int namelessImages = 0;

    /// Options are found anywhere in the string, whatever separates them.
    bool has(const char* option) const { return options->getOptionString().find(option) != std::string::npos; }

    /// As in the other formats, this one may also be in the plugin data.
    bool wantsCompatible() const { return has("Compatible") || options->getPluginStringData("Compatible") == "true"; }

    std::string folder() const
    {
        const osgDB::FilePathList& paths = options->getDatabasePathList();
        return paths.empty() ? std::string() : paths.front();
    }

    bool canFind(const std::string& name) const { return !osgDB::findDataFile(name, options.get()).empty(); }

    std::string inFolder(const std::string& name) const { return folder().empty() ? name : folder() + '/' + name; }
};

} // namespace ive
