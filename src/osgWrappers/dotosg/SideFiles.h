#pragma once

// The images and shaders that are saved beside a .osg file.

#include "osgDB/dotosg/Record.h"

#include <osg/Image>
#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

namespace osgDB::dotosg
{

/// The name under which the file refers to a file that is saved beside it, and the path to save it at.
struct SideFile
{
    std::string name, path;
};
/// `ownName` may be empty or taken, and then `freshName` gives one. Not for an Output without a file name.
inline SideFile sideFile(Output& out, const std::string& ownName, std::string (Output::*freshName)())
{
    std::string name = getSimpleFileName(ownName);
    while (getFileExtension(name).empty() || out.getExternalFileWritten(name) ||
           name == getSimpleFileName(out.getFileName()))
        name = getSimpleFileName((out.*freshName)());
    out.setExternalFileWritten(name);
    return {name, concatPaths(getFilePath(out.getFileName()), name)};
}

/// Gives the name. An image that cannot be written in its own format goes into .osgb, which holds any.
inline std::string saveImage(Fields& io, const osg::Image& image)
{
    const SideFile file = sideFile(io.out(), image.getFileName(), &Output::getTextureFileNameForOutput);
    for (const char* suffix : {"", ".osgb"})
        if (Registry::instance()->writeImage(image, file.path + suffix, io.options()).success())
            return file.name + suffix;
    throw Failure("the image " + file.name + " cannot be written");
}

/// Saves the image if the options ask for that. Empty, after a warning, if there is no file to refer to.
inline std::string imageName(Fields& io, const osg::Image& self)
{
    if (io.out().getOutputTextureFiles() && self.data() && !io.out().getFileName().empty())
    {
        const auto [saved, isNew] = Writing::of(io.out()).savedImages.try_emplace(&self);
        if (!isNew) return saved->second;
        return saved->second = saveImage(io, self);
    }
    LOST(self.getFileName().empty(), "pixels: an image with no file name needs the option OutputTextureFiles");
    return io.out().getFileNameForOutput(self.getFileName());
}

} // namespace osgDB::dotosg
