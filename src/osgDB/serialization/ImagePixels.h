#pragma once

#include <osgDB/InputStream>
#include <osgDB/OutputStream>

namespace osgDB::serialization
{

/// The part of an image record that holds its dimensions, formats and bytes. Null for an image without data.
osg::ref_ptr<osg::Image> readPixels(InputStream& is);
void writePixels(OutputStream& os, const osg::Image& image);

} // namespace osgDB::serialization
