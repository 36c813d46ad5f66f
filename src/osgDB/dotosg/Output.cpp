#include <osgDB/Output>

#include "Value.h"
#include "Writing.h"

#include <osg/os_utils>
#include <osgDB/FileNameUtils>
#include <osgDB/Options>

#include <filesystem>

namespace osgDB
{

namespace
{

std::string numberedName(const std::string& mainFile, unsigned int number, const char* extension)
{
    return getNameLessExtension(mainFile) + (number > 0 ? '_' + std::to_string(number) : "") + extension;
}

} // namespace

Output::Output()
{
    imbue(std::locale::classic());
    Output::init();
}

Output::Output(const char* fileName) : Output() { open(fileName); }

Output::~Output()
{
    if (const std::string error = _writing->takeError(); !error.empty())
        OSG_WARN << _writing->source() << error << std::endl;
}

void Output::init()
{
    _indent = 0;
    _indentStep = 2;
    _numIndicesPerLine = 10;
    _pathNameHint = AS_IS;
    _writeOutDefaultValues = osg::getEnvVar("OSG_WRITE_OUT_DEFAULT_VALUES") == "ON";
    _outputTextureFiles = _outputShaderFiles = false;
    _textureFileNameNumber = _shaderFileNameNumber = 0;
    _objectToUniqueIDMap.clear();
    _externalFileWritten.clear();
    _writing = std::make_unique<dotosg::Writing>();
}

void Output::open(const char* fileName)
{
    init();
    _writing->fileName = _filename = fileName ? fileName : "";
    if (is_open()) close();
    // Line ends inside strings must be written as they are.
    ofstream::open(_filename, std::ios::binary);
}

void Output::setOptions(const Options* options) { _options = options; }

Output& Output::indent()
{
    constexpr std::string_view spaces = "                                ";
    for (int left = _indent; left > 0; left -= int(spaces.size())) *this << spaces.substr(0, left);
    return *this;
}

std::string Output::wrapString(const std::string& text) { return dotosg::inQuotes(text); }

bool Output::writeObject(const osg::Object& object) { return _writing->write(*this, object); }
void Output::writeBeginObject(const std::string& name) { indent() << name << " {\n"; }
void Output::writeEndObject() { indent() << "}\n"; }
void Output::writeUseID(const std::string& label) { indent() << "Use " << label << '\n'; }
void Output::writeUniqueID(const std::string& label) { indent() << "UniqueID " << label << '\n'; }

bool Output::getUniqueIDForObject(const osg::Object* object, std::string& label)
{
    const auto found = _objectToUniqueIDMap.find(object);
    if (found != _objectToUniqueIDMap.end()) label = found->second;
    return found != _objectToUniqueIDMap.end();
}

bool Output::createUniqueIDForObject(const osg::Object* object, std::string& label)
{
    if (object) label = object->className() + ('_' + std::to_string(_objectToUniqueIDMap.size()));
    return object != nullptr;
}

bool Output::registerUniqueIDForObject(const osg::Object* object, std::string& label)
{
    if (object) _objectToUniqueIDMap[object] = label;
    return object != nullptr;
}

std::string Output::getFileNameForOutput(const std::string& fileName) const
{
    if (_pathNameHint == AS_IS || fileName.empty() || containsServerAddress(fileName)) return fileName;
    if (_pathNameHint == FILENAME_ONLY) return getSimpleFileName(fileName);
    const std::filesystem::path full = getRealPath(fileName);
    if (_pathNameHint == FULL_PATH) return full.string();
    const std::string folder = getFilePath(_filename);
    return full.lexically_proximate(getRealPath(folder.empty() ? "." : folder)).string();
}

std::string Output::getTextureFileNameForOutput() { return numberedName(_filename, _textureFileNameNumber++, ".osgb"); }
std::string Output::getShaderFileNameForOutput() { return numberedName(_filename, _shaderFileNameNumber++, ".glsl"); }

void Output::setExternalFileWritten(const std::string& fileName, bool hasBeenWritten)
{
    _externalFileWritten[fileName] = hasBeenWritten;
}

bool Output::getExternalFileWritten(const std::string& fileName) const
{
    const auto found = _externalFileWritten.find(fileName);
    return found != _externalFileWritten.end() && found->second;
}

} // namespace osgDB
