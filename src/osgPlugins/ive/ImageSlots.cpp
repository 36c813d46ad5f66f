// The four ways to store an image, and image sequences.
#include "Parts.h"

#include <osg/ImageSequence>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

#include <fstream>
#include <sstream>

namespace ive
{

namespace
{

enum ImageMode : u8
{
    ByName,
    Raw,
    OriginalFile,
    Encoded
};

const osgDB::ReaderWriter* pluginFor(const std::string& fileName)
{
    return osgDB::Registry::instance()->getReaderWriterForExtension(osgDB::getLowerCaseFileExtension(fileName));
}

osg::ref_ptr<osg::Image> readByName(Transfer& io)
{
    const std::string name = io.text();
    if (name.empty()) return nullptr;
    Surroundings& around = io.surroundings();
    const auto [known, isNew] = around.imagesRead.try_emplace(name);
    if (isNew) known->second = osgDB::readRefImageFile(name, around.options.get());
    return known->second;
}

osg::ref_ptr<osg::Image> readEmbeddedFile(Transfer& io)
{
    const std::string name = io.text();
    std::istringstream file(io.text());
    if (file.view().empty()) return nullptr;
    const osgDB::ReaderWriter* plugin = pluginFor(name);
    osgDB::ReaderWriter::ReadResult result = std::string("no plugin reads its format");
    if (plugin) result = plugin->readImage(file);
    if (!result.validImage()) io.warn("the embedded image '" + name + "' is not loaded: " + result.statusMessage());
    return result.getImage();
}

ImageMode modeWanted(const Surroundings& around, const osg::Image& image)
{
    if (image.getWriteHint() == osg::Image::STORE_INLINE) return Raw;
    if (image.getWriteHint() == osg::Image::EXTERNAL_FILE || around.has("noTexturesInIVEFile")) return ByName;
    if (around.has("includeImageFileInIVEFile")) return OriginalFile;
    return around.has("compressImageData") ? Encoded : Raw;
}

/// Saves the image, if the options ask for that, and gives the name to refer to it by.
std::string externalName(Surroundings& around, const osg::Image& image)
{
    if (!around.has("OutputTextureFiles") || !image.data()) return image.getFileName();
    const auto [known, isNew] = around.imagesWritten.try_emplace(&image, image.getFileName());
    std::string& name = known->second;
    // This format holds every kind of pixel.
    if (name.empty() && !around.fileName.empty())
        name =
            osgDB::getNameLessExtension(around.fileName) + "_image" + std::to_string(around.namelessImages++) + ".osgb";
    if (isNew && !name.empty() && !(osgDB::makeDirectoryForFile(name) && osgDB::writeImageFile(image, name)))
        throw Failure("the image " + name + " cannot be written");
    return name;
}

/// The bytes of an image file; empty if there are none to be had.
std::string fileContents(const Surroundings& around, const osg::Image& image, ImageMode mode, const std::string& name)
{
    std::ostringstream bytes;
    if (mode == OriginalFile)
    {
        bytes << std::ifstream(osgDB::findDataFile(name, around.options.get()), std::ios::binary).rdbuf();
        return std::move(bytes).str();
    }
    const osgDB::ReaderWriter* plugin = pluginFor(name);
    return plugin && plugin->writeImage(image, bytes, around.options.get()).success() ? std::move(bytes).str() : "";
}

/// The record holds either the frames' file names or the frames.
void sequenceFrames(Transfer& io, osg::ImageSequence& self)
{
    const auto& frames = self.getImageDataList();
    const auto hasFile = [](const osg::ImageSequence::ImageData& frame) { return !frame._filename.empty(); };
    const auto hasImage = [](const osg::ImageSequence::ImageData& frame) { return frame._image.valid(); };
    const auto isOnDisk = [&](const osg::ImageSequence::ImageData& frame) {
        return hasFile(frame) && io.surroundings().canFind(frame._filename);
    };
    const bool byName = !std::ranges::all_of(frames, hasImage) || std::ranges::all_of(frames, isOnDisk);
    LOST(byName && !std::ranges::all_of(frames, hasFile), "frames without files among frames that are not loaded");

    bool hasNames = false;
    const auto name = [&](const osg::ImageSequence::ImageData& frame) {
        hasNames = true;
        if (const std::string read = io.text(frame._filename); io.reading()) self.addImageFile(read);
    };
    io.list(frames, name, [&](const auto& frame) { return byName && hasFile(frame); });
    if (hasNames) return;
    const auto pixels = [&](const osg::ImageSequence::ImageData& frame) {
        if (const auto read = imageSlot(io, frame._image.get())) self.addImage(read.get());
    };
    io.list(frames, pixels, hasImage);
}

void imageSequenceFields(Transfer& io, osg::ImageSequence& self)
{
    CHOICE(Mode, self.LOAD_AND_DISCARD_IN_UPDATE_TRAVERSAL);
    FIELD(f64, Length);
    if (io.reading()) self.setReadOptions(io.surroundings().options.get());
    sequenceFrames(io, self);
    LOST(self.getTimeMultiplier() != 1 || self.getStatus() == self.PLAYING || self.getLoopingMode() != self.LOOPING,
         "the playing of an ImageSequence");
}

} // namespace

void writeModeAndImage(Transfer& io, const osg::Image* image)
{
    Surroundings& around = io.surroundings();
    const ImageMode mode = image ? modeWanted(around, *image) : Raw;
    std::string name, contents;
    if (mode == ByName) name = externalName(around, *image);
    if (mode == OriginalFile) name = image->getFileName();
    if (mode == Encoded) name = image->getPixelFormat() == GL_RGB ? ".jpg" : ".png";
    if (mode >= OriginalFile) contents = fileContents(around, *image, mode, name);

    if (mode == ByName ? name.empty() : contents.empty())
    {
        if (mode != Raw) io.warn("an image is stored raw, as it has no file or cannot be encoded", io.place());
        io.value<u8>(Raw);
        optionalRawImage(io, image);
        return;
    }
    io.value<u8>(mode);
    io.text(name);
    if (mode == ByName && !around.canFind(name))
        io.warn("only the name of an image is stored, and there is no such file", ": " + name + io.place());
    if (mode == ByName) return;
    io.text(contents);
    io.noteCopy(*image);
    if (mode == Encoded && image->isMipmap()) io.lose("the mipmaps of an encoded image", *image);
}

osg::ref_ptr<osg::Image> imageBody(Transfer& io, u8 mode)
{
    if (mode > Encoded) throw Failure("there is no image mode " + std::to_string(mode));
    if (mode == Raw) return optionalRawImage(io, nullptr);
    return mode == ByName ? readByName(io) : readEmbeddedFile(io);
}

osg::ref_ptr<osg::Image> imageSlot(Transfer& io, const osg::Image* image)
{
    const auto* sequence = dynamic_cast<const osg::ImageSequence*>(image);
    if (sequence || (io.reading() && io.since(29) && io.peekTag() == imageSequenceTag))
        return owned(io, imageSequenceTag, sequence, [&](auto& self) { imageSequenceFields(io, self); });

    // OpenSceneGraph takes any other tag here.
    if (io.since(29)) io.value(imageTag);
    if (io.reading()) return imageBody(io, io.value<u8>());
    writeModeAndImage(io, image);
    return nullptr;
}

} // namespace ive
