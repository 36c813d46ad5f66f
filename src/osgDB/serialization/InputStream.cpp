#include <osgDB/InputStream>

#include "FileFormat.h"
#include "InputRecords.h"

#include <fstream>

namespace osgDB
{

InputException::InputException(const std::vector<std::string>& fields, const std::string& error)
    : _field(serialization::joinFields(fields)), _error(error)
{}

InputStream::InputStream(const Options* options)
    : _domainVersionMap(serialization::customDomains(options)),
      _forceReadingImage(serialization::optionValue(options, "ForceReadingImage") == "true"), _options(options),
      _records(std::make_unique<Records>(*this))
{
    BEGIN_BRACKET.set("{", INDENT_VALUE);
    END_BRACKET.set("}", -INDENT_VALUE);

    const std::string schemaFile = serialization::optionValue(options, "SchemaFile");
    if (schemaFile.empty()) return;
    std::ifstream schema(schemaFile);
    if (!schema) throwException("the schema file " + schemaFile + " cannot be opened");
    readSchema(schema);
}

InputStream::~InputStream() = default;

void InputStream::setFileVersion(const std::string& domain, int version)
{
    (domain.empty() ? _fileVersion : _domainVersionMap[domain]) = version;
}

int InputStream::getFileVersion(const std::string& domain) const
{
    if (domain.empty()) return _fileVersion;
    const auto found = _domainVersionMap.find(domain);
    return found == _domainVersionMap.end() ? 0 : found->second;
}

InputStream& InputStream::operator>>(std::istream& (*manipulator)(std::istream&))
{
    _in->readStream(manipulator);
    return *this;
}

InputStream& InputStream::operator>>(std::ios_base& (*manipulator)(std::ios_base&))
{
    _in->readBase(manipulator);
    return *this;
}

InputStream& InputStream::operator>>(osg::Quat& value) { return takeEach(value._v); }

InputStream& InputStream::operator>>(osg::Plane& value)
{
    osg::Vec4d coefficients;
    *this >> coefficients;
    value.set(coefficients);
    return *this;
}

InputStream& InputStream::operator>>(osg::Matrixf& value)
{
    osg::Matrixd wide;
    *this >> wide;
    value = wide;
    return *this;
}

InputStream& InputStream::operator>>(osg::Matrixd& value)
{
    *this >> BEGIN_BRACKET;
    readNumbers(value.ptr(), 16, GL_DOUBLE);
    return *this >> END_BRACKET;
}

InputStream& InputStream::operator>>(osg::BoundingBoxf& value) { return *this >> value._min >> value._max; }
InputStream& InputStream::operator>>(osg::BoundingBoxd& value) { return *this >> value._min >> value._max; }
InputStream& InputStream::operator>>(osg::BoundingSpheref& value) { return *this >> value._center >> value._radius; }
InputStream& InputStream::operator>>(osg::BoundingSphered& value) { return *this >> value._center >> value._radius; }

InputStream& InputStream::operator>>(osg::ref_ptr<osg::Image>& image)
{
    image = readImage();
    return *this;
}

InputStream& InputStream::operator>>(osg::ref_ptr<osg::Array>& array)
{
    array = _fileVersion >= serialization::arraysAsObjectsVersion ? readObjectOfType<osg::Array>() : readArray();
    return *this;
}

InputStream& InputStream::operator>>(osg::ref_ptr<osg::PrimitiveSet>& primitiveSet)
{
    const bool isObject = _fileVersion >= serialization::arraysAsObjectsVersion;
    primitiveSet = isObject ? readObjectOfType<osg::PrimitiveSet>() : readPrimitiveSet();
    return *this;
}

void InputStream::readCharArray(char* bytes, unsigned int size)
{
    _in->readCharArray(bytes, size);
    checkStream();
}

void InputStream::readComponentArray(char* bytes, unsigned int numElements, unsigned int numComponentsPerElement,
                                     unsigned int componentSizeInBytes)
{
    _in->readComponentArray(bytes, numElements, numComponentsPerElement, componentSizeInBytes);
    checkStream();
}

void InputStream::readNumbers(void* numbers, std::size_t count, GLenum type)
{
    if (count > 0) _in->readNumbers(numbers, count, type);
    checkStream();
}

unsigned int InputStream::readSize()
{
    unsigned int size = 0;
    *this >> size;
    return size == 0 || expectNumbers(size, GL_UNSIGNED_BYTE) ? size : 0;
}

bool InputStream::expectNumbers(std::uint64_t count, GLenum type)
{
    // In text a number takes at least a digit and the space before it.
    const unsigned int leastSize = _binary ? std::max(getNumberSize(type), 1u) : 2;
    if (count > _in->getBytesLeft() / leastSize)
        throwException("the file ends early, or a count is damaged: " + std::to_string(count) +
                       " items do not fit in the " + std::to_string(_in->getBytesLeft()) + " bytes that are left");
    return !_exception;
}

void InputStream::setInputIterator(InputIterator* iterator)
{
    _in = iterator;
    _window = iterator && iterator->getWindow() ? iterator->getWindow() : &_noWindow;
    _binary = iterator && iterator->isBinary();
    if (iterator) iterator->setInputStream(this);
}

InputStream::ReadType InputStream::start(InputIterator* iterator)
{
    setInputIterator(iterator);
    if (!iterator) throwException("there is no input");
    if (_exception) return READ_UNKNOWN;
    const ReadType type = _binary ? readBinaryHeader() : readTextHeader();
    return _exception ? READ_UNKNOWN : type;
}

InputStream::ReadType InputStream::readBinaryHeader()
{
    unsigned int type = 0, bits = 0;
    *this >> type >> _fileVersion >> bits;
    _useSchemaData = bits & serialization::HasSchema;
    _in->setSupportBinaryBrackets(bits & serialization::HasBlockSizes);
    for (unsigned int left = bits & serialization::HasDomains ? readSize() : 0; left > 0 && !_exception; --left)
    {
        std::string domain;
        *this >> domain;
        *this >> _domainVersionMap[domain];
    }
    return type <= READ_OBJECT ? static_cast<ReadType>(type) : READ_UNKNOWN;
}

InputStream::ReadType InputStream::readTextHeader()
{
    std::string type, word;
    *this >> type >> PROPERTY("#Version") >> _fileVersion;
    if (matchString("#Generator")) *this >> word >> word;
    while (matchString("#CustomDomain"))
    {
        *this >> word;
        *this >> _domainVersionMap[word];
    }
    for (ReadType known : {READ_SCENE, READ_IMAGE, READ_OBJECT})
        if (type == serialization::contentTypeNames[known]) return known;
    return READ_UNKNOWN;
}

void InputStream::decompress()
{
    if (!_binary) return;
    std::string name;
    *this >> name;
    if (_exception) return;
    if (name != "0")
    {
        BaseCompressor* compressor = serialization::wrappers().findCompressor(name);
        if (!compressor) return throwException("the compressor " + serialization::excerpt(name) + " is unknown");
        if (!_in->decompress(*compressor))
            return throwException("the " + name + " data ends early, is damaged, or unpacks to more than 4 GiB");
    }
    if (!_useSchemaData) return;
    std::string lines;
    *this >> lines;
    std::istringstream schema(lines);
    readSchema(schema);
}

void InputStream::readSchema(std::istream& schema)
{
    for (std::string line; std::getline(schema, line);)
    {
        const std::size_t equals = line.find('=');
        std::string name;
        if (equals != std::string::npos && std::istringstream(line.substr(0, equals)) >> name && name[0] != '#')
            setWrapperSchema(name, line.substr(equals + 1));
    }
}

void InputStream::setWrapperSchema(const std::string& name, const std::string& properties)
{
    StringList names;
    std::istringstream words(properties);
    for (std::string word; words >> word;) names.push_back(word.substr(0, word.find(':')));
    if (names.empty()) return;
    _records->schema[name] = names;
    _records->forgetPlans();
}

void InputStream::resetSchema()
{
    _records->schema.clear();
    _records->forgetPlans();
}

void InputStream::checkStream()
{
    _in->checkStream();
    if (_in->isFailed() && !_exception) throwException("the file ends early");
}

void InputStream::throwException(const std::string& message)
{
    if (_exception) return;
    const std::string location = _in ? _in->getLocation() : std::string();
    _exception = new InputException(_records->path(), location.empty() ? message : location + ": " + message);
    if (_in) _in->abandon();
}

void InputStream::setSourceName(const std::string& name) { _records->sourceName = name; }

namespace
{

/// Whole text ends in a bracket. Any other last word may have lost letters.
bool isAtCut(InputIterator& text)
{
    const std::string word = text.peek(256);
    return word != "}" && word.size() == text.getBytesLeft();
}

} // namespace

void InputStream::warn(const std::string& message)
{
    if (_exception || !_records->warnings.insert(message).second) return;
    const std::string location = _in ? _in->getLocation() : "";
    // The error that follows a cut names the true cause.
    if (_in && !_binary && isAtCut(*_in)) return;
    const std::string& name = _records->sourceName;
    OSG_WARN << "Warning: " << (name.empty() ? "stream" : name) << ", " << location << ": " << message << std::endl;
}

} // namespace osgDB
