#pragma once

#include "Surroundings.h"

#include <osgDB/ReaderWriter>

namespace ive
{

/// Gives a node or an image, or an error with the file's name, the offset and the cause.
osgDB::ReaderWriter::ReadResult readFile(std::istream& stream, Surroundings& surroundings);

/// `root` is a node or an image. Nothing reaches the stream unless the whole of it can be stored.
osgDB::ReaderWriter::WriteResult writeFile(const osg::Object& root, std::ostream& stream, Surroundings& surroundings);

} // namespace ive
