#pragma once

// How textures refer to their images. Pixels are never in the file.

#include "Parts.h"

#include <osg/Image>

#include <optional>

namespace osgDB::dotosg
{

/// The name of a file, or an ImageSequence. Null if it cannot be loaded.
osg::ref_ptr<osg::Image> readImage(Fields& io);
/// The keyword and the face, if any, and the image. False if nothing is written.
bool writeImage(Fields& io, std::string_view keyword, std::optional<Value> face, const osg::Image* image);

/// `file "name"` or an ImageSequence, in either direction. Gives a value if it has read one, and that may be null.
std::optional<osg::ref_ptr<osg::Image>> imageField(Fields& io, const osg::Image* image);

} // namespace osgDB::dotosg
