#include "FreeTypeFont.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>

#include <fstream>
#include <sstream>

namespace osgPlugins
{
namespace
{
class ReaderWriterFreeType : public osgDB::ReaderWriter
{
public:
    ReaderWriterFreeType()
    {
        for (const char* extension :
             {"ttf", "ttc", "otf", "otc", "pfb", "pfa", "cid", "cff", "cef", "fon", "fnt", "woff"})
            supportsExtension(extension, "Font");
        supportsExtension("text3d", "Added to the name of a font file, and ignored");
        supportsOption("monochrome", "Glyphs have no grey levels");
        supportsOption("index=<n>", "The face to take from a collection");
    }

    const char* className() const override { return "FreeType fonts"; }

    ReadResult readObject(const std::string& name, const Options* options) const override
    {
        const std::string extension = osgDB::getLowerCaseFileExtension(name);
        if (!acceptsExtension(extension)) return ReadResult::FILE_NOT_HANDLED;
        const std::string path =
            osgDB::findDataFile(extension == "text3d" ? osgDB::getNameLessExtension(name) : name, options);
        if (path.empty()) return ReadResult::FILE_NOT_FOUND;
        std::ifstream file(path, std::ios::binary);
        if (!file) return std::string("it cannot be opened");
        return read(file, path, options);
    }

    ReadResult readObject(std::istream& stream, const Options* options) const override
    {
        return read(stream, std::string(), options);
    }

private:
    static ReadResult read(std::istream& stream, const std::string& path, const Options* options)
    {
        bool monochrome = false;
        long faceIndex = options ? std::atol(options->getPluginStringData("index").c_str()) : 0;
        std::istringstream words(options ? options->getOptionString() : std::string());
        for (std::string word; words >> word;)
        {
            monochrome |= word == "monochrome";
            if (word.starts_with("index=")) faceIndex = std::atol(word.c_str() + word.find('=') + 1);
        }

        std::ostringstream bytes;
        bytes << stream.rdbuf();
        const osg::ref_ptr<FreeTypeFont> font = new FreeTypeFont(std::move(bytes).str(), path, monochrome);
        if (const std::string problem = font->open(std::max(faceIndex, 0L)); !problem.empty()) return problem;
        return new osgText::Font(font.get());
    }
};
} // namespace

REGISTER_OSGPLUGIN(freetype, ReaderWriterFreeType)
} // namespace osgPlugins
