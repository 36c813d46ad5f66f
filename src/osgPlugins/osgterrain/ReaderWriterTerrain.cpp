// Lists of nodes in the syntax of .osg, with a way to name other files.
#include "osgDB/dotosg/Fields.h"

#include <osg/Group>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>
#include <osgDB/fstream>

#include <sstream>

namespace osgPlugins
{
namespace
{
using osgDB::dotosg::Failure;
using osgDB::dotosg::Fields;

osg::ref_ptr<osg::Node> readEntry(Fields& io)
{
    if (std::string file; io.field("file", {spelt(osgDB::dotosg::Value::Word, file)}))
    {
        osgDB::ReaderWriter::ReadResult result = osgDB::Registry::instance()->readNode(file, io.options());
        if (!result.validNode()) throw Failure(file + ": " + result.statusMessage());
        return result.getNode();
    }
    if (osg::ref_ptr<osg::Node> node = io.object<osg::Node>()) return node;
    throw Failure("'" + io.in()[0].getText() + "' is neither a node nor 'file NAME'");
}

class ReaderWriterTerrain : public osgDB::ReaderWriter
{
public:
    ReaderWriterTerrain()
    {
        supportsExtension("osgterrain", "Terrain nodes as in .osg, and lines 'file NAME'");
        supportsExtension("terrain", "The name itself, less this extension, is .osgterrain text");
    }

    const char* className() const override { return "Terrain lists"; }

    ReadResult readObject(const std::string& name, const Options* options) const override
    {
        return readNode(name, options);
    }

    ReadResult readObject(std::istream& text, const Options* options) const override { return readNode(text, options); }

    ReadResult readNode(const std::string& name, const Options* options) const override
    {
        const std::string extension = osgDB::getLowerCaseFileExtension(name);
        if (!acceptsExtension(extension)) return ReadResult::FILE_NOT_HANDLED;
        ReadResult result = extension == "terrain" ? readName(name, options) : readFile(name, options);
        if (result.error()) result.message().insert(0, name + ": ");
        return result;
    }

    ReadResult readNode(std::istream& text, const Options* options) const override
    {
        osgDB::Input input;
        input.attach(&text);
        input.setOptions(options);
        const osg::ref_ptr<osg::Group> all = new osg::Group;
        Fields(input).run([&](Fields& io) {
            while (!input.eof()) all->addChild(readEntry(io));
        });
        if (osgDB::dotosg::Reading::of(input).failed()) return input.takeError();
        return all.get();
    }

private:
    ReadResult readName(const std::string& name, const Options* options) const
    {
        std::istringstream text(name.substr(0, name.rfind('.')));
        return readNode(text, options);
    }

    ReadResult readFile(const std::string& name, const Options* options) const
    {
        const std::string path = osgDB::findDataFile(name, options);
        if (path.empty()) return ReadResult::FILE_NOT_FOUND;
        osgDB::ifstream text(path.c_str(), std::ios::binary);
        if (!text) return std::string("it cannot be opened");

        const osg::ref_ptr<Options> local = options ? options->cloneOptions() : new Options;
        local->getDatabasePathList().push_front(osgDB::getFilePath(path));
        return readNode(text, local.get());
    }
};
} // namespace

REGISTER_OSGPLUGIN(osgterrain, ReaderWriterTerrain)
} // namespace osgPlugins
