// Finding and reading fonts.
#include <osgText/Font>

#include "InstalledFonts.h"
#include "osg/util/WarnOnce.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>

namespace osgText
{
namespace
{
using ReadResult = osgDB::ReaderWriter::ReadResult;

std::string findFont(const std::string& name, const osgDB::Options* options)
{
    const std::string simpleName = osgDB::getSimpleFileName(name);
    if (simpleName.empty()) return {};
    for (const std::string& candidate : {name, simpleName, "fonts/" + simpleName})
        if (std::string path = osgDB::findDataFile(candidate, options); !path.empty()) return path;
    return findInstalledFont(simpleName);
}

osg::ref_ptr<Font> fontFrom(ReadResult result, const std::string& source)
{
    osg::ref_ptr<Font> font = dynamic_cast<Font*>(result.getObject());
    if (!font)
        OSG_WARN << "Cannot read a font from " << source << ": "
                 << (result.validObject() ? "it holds something else" : result.statusMessage()) << std::endl;
    return font;
}
} // namespace

std::string findFontFile(const std::string& name) { return findFont(name, nullptr); }

osg::ref_ptr<Font> readRefFontFile(const std::string& name, const osgDB::Options* options)
{
    if (name.empty()) return nullptr;
    const std::string path = findFont(name, options);
    if (path.empty())
    {
        // A scene may ask for the same font in each of thousands of labels.
        osg::warnOnce("Cannot find the font \"" + name + "\" in the data paths or among the installed fonts");
        return nullptr;
    }
    const osg::ref_ptr<osgDB::Options> caching = new osgDB::Options;
    caching->setObjectCacheHint(osgDB::Options::CACHE_OBJECTS);
    return fontFrom(osgDB::Registry::instance()->readObject(path, options ? options : caching.get()), '"' + path + '"');
}

osg::ref_ptr<Font> readRefFontStream(std::istream& stream, const osgDB::Options* options)
{
    const osgDB::ReaderWriter* reader = osgDB::Registry::instance()->getReaderWriterForExtension("ttf");
    return fontFrom(reader ? reader->readObject(stream, options) : ReadResult("the FreeType plugin is missing"),
                    "the stream");
}

Font* readFontFile(const std::string& name, const osgDB::Options* options)
{
    return readRefFontFile(name, options).release();
}

Font* readFontStream(std::istream& stream, const osgDB::Options* options)
{
    return readRefFontStream(stream, options).release();
}
} // namespace osgText
