#pragma once

#include <osgDB/InputStream>
#include <osgDB/OutputStream>

namespace native
{

enum class Encoding
{
    Binary,
    Text,
    Xml
};

/// Reads a header and its root, in the encoding that the first bytes show. READ_OBJECT accepts any root.
/// The name is that of the file, or empty for a stream.
osgDB::ReaderWriter::ReadResult readStream(std::istream& stream, osgDB::InputStream::ReadType wanted,
                                           const std::string& name, const osgDB::Options* options);

/// Returns the cause of a failure, or nothing.
std::string writeStream(const osg::Object& root, osgDB::OutputStream::WriteType type, std::ostream& stream,
                        Encoding encoding, const osgDB::Options* options);

} // namespace native
