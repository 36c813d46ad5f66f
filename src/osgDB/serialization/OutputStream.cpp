#include <osgDB/OutputStream>

#include "FileFormat.h"
#include "OutputRecords.h"
#include "osg/util/NumberTypes.h"

namespace osgDB
{

OutputException::OutputException(const std::vector<std::string>& fields, const std::string& error)
    : _field(serialization::joinFields(fields)), _error(error)
{}

OutputStream::OutputStream(const Options* options)
    : _domainVersionMap(serialization::customDomains(options)), _options(options),
      _targetFileVersion(serialization::currentVersion), _records(std::make_unique<Records>())
{
    BEGIN_BRACKET.set("{", INDENT_VALUE);
    END_BRACKET.set("}", -INDENT_VALUE);

    const auto option = [options](const char* key) { return serialization::optionValue(options, key); };
    _useSchemaData = option("SchemaData") == "true";
    _records->compatible = option("Compatible") == "true";
    _schemaName = option("SchemaFile");
    _compressorName = option("Compressor");

    if (const std::string target = option("TargetFileVersion"); !target.empty())
    {
        const int version = serialization::leadingNumber(target);
        if (version > 0 && version <= serialization::currentVersion)
            _targetFileVersion = version;
        else
            warn("TargetFileVersion=" + target + " is ignored: it must be from 1 to 161");
    }
    _useRobustBinaryFormat =
        option("RobustBinaryFormat") != "false" && _targetFileVersion >= serialization::blockSizesVersion;

    if (const std::string hint = option("WriteImageHint"); !hint.empty())
    {
        IntLookup hints("UseExternal=1 IncludeData IncludeFile WriteOut");
        if (hints.getStringToValue().contains(hint))
            _writeImageHint = static_cast<WriteImageHint>(hints.getValue(hint.c_str()));
        else
            warn("WriteImageHint=" + hint +
                 " is ignored: it must be IncludeData, IncludeFile, UseExternal or WriteOut");
    }
}

OutputStream::~OutputStream() = default;

void OutputStream::setFileVersion(const std::string& domain, int version)
{
    (domain.empty() ? _targetFileVersion : _domainVersionMap[domain]) = version;
}

int OutputStream::getFileVersion(const std::string& domain) const
{
    if (domain.empty()) return _targetFileVersion;
    const auto listed = _domainVersionMap.find(domain);
    return listed != _domainVersionMap.end() ? listed->second : 0;
}

OutputStream& OutputStream::operator<<(std::ostream& (*manipulator)(std::ostream&))
{
    return put(&OutputIterator::writeStream, manipulator);
}

OutputStream& OutputStream::operator<<(std::ios_base& (*manipulator)(std::ios_base&))
{
    return put(&OutputIterator::writeBase, manipulator);
}

OutputStream& OutputStream::operator<<(const osg::Quat& value) { return putEach(value._v); }
OutputStream& OutputStream::operator<<(const osg::Plane& value) { return *this << osg::Vec4d(value.asVec4()); }
OutputStream& OutputStream::operator<<(const osg::Matrixf& value) { return *this << osg::Matrixd(value); }

OutputStream& OutputStream::operator<<(const osg::Matrixd& value)
{
    *this << BEGIN_BRACKET << std::endl;
    writeNumbers(value.ptr(), 16, GL_DOUBLE, 4);
    return *this << END_BRACKET << std::endl;
}

OutputStream& OutputStream::operator<<(const osg::BoundingBoxf& value) { return *this << value._min << value._max; }
OutputStream& OutputStream::operator<<(const osg::BoundingBoxd& value) { return *this << value._min << value._max; }
OutputStream& OutputStream::operator<<(const osg::BoundingSpheref& value)
{
    return *this << value._center << value._radius;
}
OutputStream& OutputStream::operator<<(const osg::BoundingSphered& value)
{
    return *this << value._center << value._radius;
}

OutputStream& OutputStream::operator<<(const osg::Image* image)
{
    writeImage(image);
    return *this;
}

OutputStream& OutputStream::operator<<(const osg::Array* array)
{
    _targetFileVersion >= serialization::arraysAsObjectsVersion ? writeObject(array) : writeArray(array);
    return *this;
}

OutputStream& OutputStream::operator<<(const osg::PrimitiveSet* primitiveSet)
{
    const bool isObject = _targetFileVersion >= serialization::arraysAsObjectsVersion;
    isObject ? writeObject(primitiveSet) : writePrimitiveSet(primitiveSet);
    return *this;
}

OutputStream& OutputStream::operator<<(const osg::Object* object)
{
    writeObject(object);
    return *this;
}

void OutputStream::writeNumbers(const void* numbers, std::size_t count, GLenum type, unsigned int numbersPerLine)
{
    if (isBinary())
    {
        constexpr std::size_t piece = std::size_t(1) << 30;
        const std::size_t size = count * getNumberSize(type);
        for (std::size_t done = 0; done < size; done += piece)
            writeCharArray(static_cast<const char*>(numbers) + done,
                           static_cast<unsigned int>(std::min(piece, size - done)));
        return;
    }
    osg::withNumberType(type, [&]<typename T>(T) {
        for (std::size_t i = 1; i <= count; ++i)
        {
            *this << static_cast<const T*>(numbers)[i - 1];
            if (i == count || (numbersPerLine > 0 && i % numbersPerLine == 0)) *this << std::endl;
        }
    });
}

void OutputStream::setOutputIterator(OutputIterator* iterator)
{
    _out = iterator;
    if (iterator) iterator->setOutputStream(this);
}

void OutputStream::start(OutputIterator* iterator, WriteType type)
{
    setOutputIterator(iterator);
    if (!iterator) return throwException("there is no output");
    isBinary() ? writeBinaryHeader(type) : writeTextHeader(type);
}

void OutputStream::writeBinaryHeader(WriteType type)
{
    using namespace serialization;
    if (!_compressorName.empty() && !wrappers().findCompressor(_compressorName))
    {
        warn("the compressor " + _compressorName + " is unknown, so the file is not compressed");
        _compressorName.clear();
    }
    const unsigned int bits = (_domainVersionMap.empty() ? 0u : HasDomains) | (_useSchemaData ? HasSchema : 0u) |
                              (_useRobustBinaryFormat ? HasBlockSizes : 0u);
    _out->setSupportBinaryBrackets(_useRobustBinaryFormat);
    *this << static_cast<unsigned int>(type) << _targetFileVersion << bits;
    if (!_domainVersionMap.empty()) writeSize(_domainVersionMap.size());
    for (const auto& [domain, version] : _domainVersionMap) *this << domain << version;
    *this << (_compressorName.empty() ? "0" : _compressorName);

    // The body is held back, to be packed, or to follow a schema that is known only at the end.
    if (_compressorName.empty() && !_useSchemaData) return;
    _out->flush();
    _out->setStream(&_compressSource);
}

void OutputStream::writeTextHeader(WriteType type)
{
    *this << serialization::contentTypeNames[type] << std::endl;
    *this << PROPERTY("#Version") << _targetFileVersion << std::endl;
    *this << PROPERTY("#Generator") << "OpenSceneGraph" << osgGetVersion() << std::endl;
    for (const auto& [domain, version] : _domainVersionMap)
        *this << PROPERTY("#CustomDomain") << domain << version << std::endl;
    *this << std::endl;
}

void OutputStream::compress(std::ostream* stream)
{
    _out->flush();
    if (!stream || _out->getStream() != &_compressSource) return;
    std::string body = std::move(_compressSource).str();
    if (_useSchemaData)
    {
        *this << _records->schema();
        _out->flush();
        body.insert(0, _compressSource.view());
    }
    _out->setStream(stream);

    if (_compressorName.empty())
        stream->write(body.data(), static_cast<std::streamsize>(body.size()));
    else if (auto* compressor = serialization::wrappers().findCompressor(_compressorName);
             !compressor || !compressor->compress(*stream, body))
        throwException("the compressor " + _compressorName + " failed");
}

} // namespace osgDB
