#include "NativeStreams.h"

#include "BinaryInput.h"
#include "BinaryOutput.h"
#include "TextInput.h"
#include "XmlInput.h"
#include "XmlOutput.h"

#include <fstream>

namespace native
{

namespace
{

using ReadResult = osgDB::ReaderWriter::ReadResult;

ReadResult failure(ReadResult::ReadStatus status, const std::string& name, const std::string& cause)
{
    ReadResult result(status);
    result.message() = (name.empty() ? "stream" : name) + ": " + cause;
    return result;
}

template<typename Exception> std::string describe(const Exception& exception)
{
    return exception.getError() + (exception.getField().empty() ? "" : " (in " + exception.getField() + ")");
}

const char* whyUnrecognised(InputBuffer& buffer)
{
    if (buffer.left() == 0) return "it is empty";
    if (buffer.peek(2) == "\xFF\xFE" || buffer.peek(2) == "\xFE\xFF") return "it is UTF-16 text; save it as UTF-8";
    return buffer.left() < 8 ? "the file ends early" : "it does not start as a .osgt, .osgb or .osgx file does";
}

ReadResult readRoot(osgDB::InputIterator& input, osgDB::InputStream::ReadType wanted, const std::string& name,
                    const osgDB::Options* options)
{
    using Input = osgDB::InputStream;
    Input is(options);
    is.setSourceName(name);
    const Input::ReadType type = is.start(&input);
    if (type == Input::READ_UNKNOWN) is.throwException("the content type is not Scene, Image or Object");
    const bool isImage = type == Input::READ_IMAGE;
    if (!is.getException() && wanted != Input::READ_OBJECT && isImage != (wanted == Input::READ_IMAGE))
        return failure(ReadResult::FILE_NOT_HANDLED, name, isImage ? "it holds an image" : "it holds no image");

    is.decompress();
    osg::ref_ptr<osg::Object> root;
    if (!is.getException()) root = isImage ? osg::ref_ptr<osg::Object>(is.readImage()) : is.readNode();
    if (!root) is.throwException("the root is null, or of a class that cannot be read");
    if (is.getException()) return failure(ReadResult::ERROR_IN_READING_FILE, name, describe(*is.getException()));
    if (wanted == Input::READ_SCENE && !root->asNode())
        return failure(ReadResult::FILE_NOT_HANDLED, name, "it holds " + root->getCompoundClassName() + ", not a node");
    return ReadResult(root.get());
}

/// The N of the two words "precision N", or 0.
int precisionOption(const osgDB::Options* options)
{
    std::istringstream words(options ? options->getOptionString() : std::string());
    for (std::string word; words >> word;)
        if ((word == "precision" || word == "PRECISION") && words >> word)
            return osgDB::serialization::leadingNumber(word);
    return 0;
}

osg::ref_ptr<osgDB::OutputIterator> openOutput(std::ostream& stream, Encoding encoding, const osgDB::Options* options)
{
    if (encoding == Encoding::Binary) return new BinaryOutput(stream);
    if (encoding == Encoding::Xml) return new XmlOutput(stream, precisionOption(options));
    return new TextOutput(stream, precisionOption(options));
}

} // namespace

ReadResult readStream(std::istream& stream, osgDB::InputStream::ReadType wanted, const std::string& name,
                      const osgDB::Options* options)
try
{
    InputBuffer buffer(stream);
    buffer.take("\xEF\xBB\xBF");
    osg::ref_ptr<osgDB::InputIterator> input = openBinaryInput(buffer);
    if (!input) input = openTextInput(buffer);
    if (std::string error; !input && buffer.peek(5) == "<?xml")
    {
        input = openXmlInput(buffer, error);
        if (!input) return failure(ReadResult::ERROR_IN_READING_FILE, name, error);
    }
    if (input) return readRoot(*input, wanted, name, options);
    // A file's extension has promised the format, while a stream may be meant for another plugin.
    const auto status = name.empty() ? ReadResult::FILE_NOT_HANDLED : ReadResult::ERROR_IN_READING_FILE;
    return failure(status, name, whyUnrecognised(buffer));
}
catch (const std::bad_alloc&)
{
    return failure(ReadResult::INSUFFICIENT_MEMORY_TO_LOAD, name, "there is not enough memory for what it describes");
}

std::string writeStream(const osg::Object& root, osgDB::OutputStream::WriteType type, std::ostream& stream,
                        Encoding encoding, const osgDB::Options* options)
{
    osgDB::OutputStream os(options);
    os.start(openOutput(stream, encoding, options).get(), type);
    type == osgDB::OutputStream::WRITE_IMAGE ? os.writeImage(root.asImage()) : os.writeObject(&root);
    if (!os.getException()) os.compress(&stream);
    if (os.getException()) return describe(*os.getException());

    if (!os.getSchemaName().empty())
    {
        std::ofstream schema(os.getSchemaName());
        os.writeSchema(schema);
        if (!schema.flush()) return "the schema file " + os.getSchemaName() + " cannot be written";
    }
    return {};
}

} // namespace native
