#pragma once

#include <osgDB/ObjectWrapper>

namespace osgDB::serialization
{

/// The built-in compressors, "null" and "zlib".
std::vector<osg::ref_ptr<BaseCompressor>> createCompressors();

} // namespace osgDB::serialization
