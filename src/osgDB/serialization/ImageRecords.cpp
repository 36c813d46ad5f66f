// Image records, and the four places where they can keep their pixels.
#include "FileFormat.h"
#include "ImagePixels.h"
#include "InputRecords.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>
#include <osgDB/WriteFile>

#include <fstream>

namespace osgDB
{

namespace
{

ReaderWriter* imagePluginFor(const std::string& fileName)
{
    return Registry::instance()->getReaderWriterForExtension(getLowerCaseFileExtension(fileName));
}

ReaderWriter::ReadResult readEmbeddedImageFile(InputStream& is, const std::string& fileName)
{
    std::string bytes(is.readSize(), '\0');
    is.readNumbers(bytes.data(), bytes.size(), GL_UNSIGNED_BYTE);
    if (bytes.empty() || is.getException()) return std::string("its embedded file is empty");
    const ReaderWriter* plugin = imagePluginFor(fileName);
    if (!plugin) return std::string("no plugin reads its format");
    std::istringstream file(std::move(bytes));
    return plugin->readImage(file);
}

void writeEmbeddedImageFile(OutputStream& os, const osg::Image& image)
{
    std::ostringstream bytes;
    if (std::ifstream file(findDataFile(image.getFileName(), os.getOptions()), std::ios::binary); file)
        bytes << file.rdbuf();
    else if (const ReaderWriter* plugin = imagePluginFor(image.getFileName());
             !plugin || !plugin->writeImage(image, bytes).success())
        bytes.str({});
    if (bytes.view().empty())
        os.warn("the image '" + image.getFileName() + "' is left out: it has no file, and no plugin encodes it");
    os.writeSize(bytes.view().size());
    os.writeNumbers(bytes.view().data(), bytes.view().size(), GL_UNSIGNED_BYTE, 0);
}

int imageStorageFor(const osg::Image& image, OutputStream::WriteImageHint hint)
{
    switch (hint)
    {
    case OutputStream::WRITE_INLINE_DATA: return IMAGE_INLINE_DATA;
    case OutputStream::WRITE_INLINE_FILE: return IMAGE_INLINE_FILE;
    case OutputStream::WRITE_USE_EXTERNAL: return IMAGE_EXTERNAL;
    case OutputStream::WRITE_EXTERNAL_FILE: return IMAGE_WRITE_OUT;
    default:
        return image.getWriteHint() == osg::Image::EXTERNAL_FILE || !image.data() ? IMAGE_EXTERNAL : IMAGE_INLINE_DATA;
    }
}

} // namespace

osg::ref_ptr<osg::Image> InputStream::readImage(bool readFromExternal)
{
    std::string className, fileName;
    unsigned int id = 0;
    if (_fileVersion >= serialization::imageClassNamesVersion) *this >> PROPERTY("ClassName") >> className;
    *this >> PROPERTY("UniqueID") >> id;
    if (_exception) return nullptr;
    if (const Records::Entry& earlier = _records->entry(id); earlier.defined)
        return earlier.object ? earlier.object->asImage() : nullptr;

    int hint = 0, storage = 0;
    *this >> PROPERTY("FileName");
    readWrappedString(fileName);
    *this >> PROPERTY("WriteHint") >> hint >> storage;
    if (_exception) return nullptr;

    osg::ref_ptr<osg::Image> image;
    bool isCached = false;
    const bool isEmbedded = storage == IMAGE_INLINE_FILE && _binary;
    if (storage == IMAGE_INLINE_DATA)
    {
        image = serialization::readPixels(*this);
    }
    else if (isEmbedded || (readFromExternal && !fileName.empty()))
    {
        ReaderWriter::ReadResult result = isEmbedded ? readEmbeddedImageFile(*this, fileName)
                                                     : Registry::instance()->readImage(fileName, _options.get());
        image = result.getImage();
        isCached = result.loadedFromCache();
        if (!image) warn("the image '" + fileName + "' is not loaded: " + result.statusMessage());
        if (!image && _forceReadingImage) image = new osg::Image;
    }
    _records->define(id, image.get());

    // An image from the cache belongs to other scenes too, so this record's properties are dropped.
    const osg::ref_ptr<osg::Image> target = image && !isCached ? image.get() : new osg::Image;
    _records->readProperties(_records->planFor("osg::Object"), *target);
    target->setFileName(fileName);
    if (hint >= 0 && hint <= osg::Image::EXTERNAL_FILE) target->setWriteHint(static_cast<osg::Image::WriteHint>(hint));
    return _exception ? nullptr : image;
}

void OutputStream::writeImage(const osg::Image* image)
{
    // The record has no null form, but one without data or name reads as null.
    const osg::ref_ptr<osg::Image> nothing = image ? nullptr : new osg::Image;
    if (!image) image = nothing.get();

    bool isNew = false;
    if (_targetFileVersion >= serialization::imageClassNamesVersion)
        *this << PROPERTY("ClassName") << image->getCompoundClassName() << std::endl;
    const unsigned int id = findOrCreateObjectID(image, isNew);
    *this << PROPERTY("UniqueID") << id << std::endl;
    if (!isNew) return;

    const int storage = nothing ? IMAGE_EXTERNAL : imageStorageFor(*image, _writeImageHint);
    std::string fileName = image->getFileName();
    if (storage == IMAGE_INLINE_DATA && image->getCompoundClassName() != "osg::Image")
        warn(image->getCompoundClassName() + " is written as the still image that it shows now");
    if (storage == IMAGE_WRITE_OUT)
    {
        if (fileName.empty()) fileName = "image" + std::to_string(id) + ".dds";
        makeDirectoryForFile(fileName);
        if (!writeImageFile(*image, fileName)) throwException("the image " + fileName + " cannot be written");
    }
    *this << PROPERTY("FileName");
    writeWrappedString(fileName);
    *this << std::endl << PROPERTY("WriteHint") << static_cast<int>(image->getWriteHint()) << storage << std::endl;

    if (storage == IMAGE_INLINE_DATA)
        serialization::writePixels(*this, *image);
    else if (storage == IMAGE_INLINE_FILE && isBinary())
        writeEmbeddedImageFile(*this, *image);
    else if (fileName.empty() && image->data())
        warn("an image without a file name is left out; WriteImageHint=IncludeData would keep it");
    writeObjectFields(image, "osg::Object");
}

} // namespace osgDB
