// Converts files from one format to another.
#include "Editing.h"

#include <osg/Group>
#include <osgDB/PluginQuery>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

#include <csignal>
#include <cstdlib>
#include <iostream>

namespace osgconv
{
namespace
{

bool fail(const std::string& message)
{
    std::cerr << "osgconv: " << message << '\n';
    return false;
}

bool describeFormat(std::string extension)
{
    if (extension.starts_with('.')) extension.erase(0, 1);
    const std::string plugin = osgDB::Registry::instance()->createLibraryNameForExtension(extension);
    return osgDB::outputPluginDetails(std::cout, plugin) || fail("there is no plugin for \"" + extension + '"');
}

/// Whether the answer could be given, or nothing if there is no question.
std::optional<bool> answerQuestion(osg::ArgumentParser& arguments)
{
    std::string name;
    if (arguments.read("--format", name)) return describeFormat(name);
    if (arguments.read("--plugin", name))
        return osgDB::outputPluginDetails(std::cout, name) || fail("cannot load the plugin \"" + name + '"');

    if (const osg::ApplicationUsage::Type help = arguments.readHelpType())
        arguments.getApplicationUsage()->write(std::cout, help);
    else if (arguments.read("--formats"))
        for (const std::string& plugin : osgDB::listAllAvailablePlugins())
            osgDB::outputPluginDetails(std::cout, plugin);
    else if (arguments.read("--plugins"))
        for (const std::string& plugin : osgDB::listAllAvailablePlugins()) std::cout << plugin << '\n';
    else
        return std::nullopt;
    return true;
}

void readPluginOptions(osg::ArgumentParser& arguments)
{
    osgDB::Registry& registry = *osgDB::Registry::instance();
    registry.readCommandLine(arguments);
    if (!arguments.read("--enable-object-cache")) return;
    if (!registry.getOptions()) registry.setOptions(new osgDB::Options);
    registry.getOptions()->setObjectCacheHint(osgDB::Options::CACHE_ALL);
}

/// A model, an image or any other object.
osg::ref_ptr<osg::Object> readAnything(const std::string& name)
{
    osgDB::Registry& registry = *osgDB::Registry::instance();
    osgDB::ReaderWriter::ReadResult result = registry.readObject(name, registry.getOptions());
    if (result.validObject()) return result.getObject();
    if (!result.error()) return osgDB::readRefNodeFile(name); // many plugins offer only models
    const std::string &cause = result.message(), prefix = name + ": ";
    fail("cannot read \"" + name + "\": " + cause.substr(cause.starts_with(prefix) ? prefix.size() : 0));
    return nullptr;
}

/// Null as soon as one cannot be read, since a result that lacks a part would pass for complete.
osg::ref_ptr<osg::Object> readInputs(const std::vector<std::string>& names)
{
    if (names.size() == 1) return readAnything(names[0]);

    const osg::ref_ptr<osg::Group> all = new osg::Group;
    for (const std::string& name : names)
        if (const osg::ref_ptr<osg::Node> model = osgDB::readRefNodeFile(name))
            all->addChild(model);
        else
            return nullptr;
    return all;
}

bool convert(const Settings& settings)
{
    const osg::ref_ptr<osg::Object> object = readInputs(settings.inputs);
    if (!object) return false;
    if (osg::Node* model = object->asNode()) return osgDB::writeNodeFile(*edit(model, settings), settings.output);

    if (settings.editsModel() || settings.report)
        return fail('"' + settings.inputs[0] + "\" holds an object of class " + object->className() +
                    ", and the options given are for models");
    if (const osg::Image* image = object->asImage()) return osgDB::writeImageFile(*image, settings.output);
    return osgDB::writeObjectFile(*object, settings.output);
}

bool run(osg::ArgumentParser& arguments)
{
    describeOptions(*arguments.getApplicationUsage());
    readPluginOptions(arguments);
    if (const std::optional<bool> answered = answerQuestion(arguments)) return *answered;

    const Settings settings = readSettings(arguments);
    if (arguments.errors())
    {
        arguments.writeErrorMessages(std::cerr);
        return false;
    }
    if (!convert(settings)) return false;
    OSG_NOTICE << "Wrote \"" << settings.output << '"' << std::endl;
    return true;
}

} // namespace
} // namespace osgconv

int main(int argc, char** argv)
{
    // At the limit on file size, a write is to fail and be cleaned up, not to end the program.
    std::signal(SIGXFSZ, SIG_IGN);
    osg::ArgumentParser arguments(&argc, argv);
    return osgconv::run(arguments) ? EXIT_SUCCESS : EXIT_FAILURE;
}
