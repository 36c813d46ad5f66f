#include "Settings.h"

#include <osgUtil/Optimizer>

#include <cstdlib>
#include <sstream>

namespace osgconv
{
namespace
{

/// The numbers in a text that has exactly these separators between them, or else none.
std::vector<double> numbersIn(const std::string& text, const std::string& separators)
{
    std::istringstream in(text);
    std::vector<double> numbers(separators.size() + 1);
    in >> numbers[0];
    for (std::size_t i = 0; i < separators.size(); ++i)
        if (char found = 0; !(in >> found >> numbers[i + 1]) || found != separators[i]) return {};
    if (char extra = 0; !in || in >> extra) return {};
    return numbers;
}

std::optional<osg::Vec3d> parseVector(const std::string& text)
{
    const std::vector<double> n = numbersIn(text, ",,");
    return n.empty() ? std::nullopt : std::optional(osg::Vec3d(n[0], n[1], n[2]));
}

std::optional<osg::Vec3d> parseScale(const std::string& text)
{
    const std::optional<osg::Vec3d> scale = parseVector(text);
    return scale && scale->x() != 0 && scale->y() != 0 && scale->z() != 0 ? scale : std::nullopt;
}

std::optional<osg::Quat> parseRotation(const std::string& text)
{
    if (const std::vector<double> n = numbersIn(text, "-,,"); !n.empty())
    {
        const osg::Vec3d axis(n[1], n[2], n[3]);
        if (axis.length2() > 0) return osg::Quat(osg::DegreesToRadians(n[0]), axis);
    }
    if (const std::vector<double> n = numbersIn(text, ",,-,,"); !n.empty())
    {
        const osg::Vec3d from(n[0], n[1], n[2]), to(n[3], n[4], n[5]);
        osg::Quat rotation;
        rotation.makeRotate(from, to);
        if (from.length2() > 0 && to.length2() > 0) return rotation;
    }
    return std::nullopt;
}

std::optional<double> parseRatio(const std::string& text)
{
    const std::vector<double> n = numbersIn(text, "");
    return n.empty() || n[0] < 0 || n[0] > 100 ? std::nullopt : std::optional(n[0]);
}

/// If an option is repeated, the last one counts.
template<class Value>
std::optional<Value> readValue(osg::ArgumentParser& arguments, const std::string& option,
                               std::optional<Value> (*parse)(const std::string&), const std::string& form)
{
    std::optional<Value> value;
    std::string text;
    const auto refuse = [&] { arguments.reportError(option + " takes " + form + ", not \"" + text + '"'); };
    while (arguments.read(option, text))
    {
        value = parse(text);
        if (!value) refuse();
    }
    return value;
}

bool readFlag(osg::ArgumentParser& arguments, const std::string& option)
{
    bool found = false;
    while (arguments.read(option)) found = true;
    return found;
}

unsigned readOptimizations(osg::ArgumentParser& arguments)
{
    const char* variable = std::getenv("OSG_OPTIMIZER");
    std::string list = variable ? variable : "DEFAULT", source = "OSG_OPTIMIZER: ";
    while (arguments.read("--optimize", list)) source = "--optimize: ";

    unsigned options = 0;
    if (std::string error; !osgUtil::Optimizer::parseOptions(list, options, error))
        arguments.reportError(source + error);
    return options;
}

void readFileNames(osg::ArgumentParser& arguments, Settings& settings)
{
    if (!arguments.errors()) arguments.reportRemainingOptionsAsUnrecognized();
    settings.inputs.assign(arguments.argv() + 1, arguments.argv() + arguments.argc());
    if (settings.inputs.empty() && !arguments.errors()) arguments.reportError("no file was given; see --help");

    settings.output = "converted.osgt";
    if (settings.inputs.size() < 2) return;
    settings.output = settings.inputs.back();
    settings.inputs.pop_back();
}

} // namespace

void describeOptions(osg::ApplicationUsage& usage)
{
    usage.setCommandLineUsage("osgconv [options] INPUT... OUTPUT");
    usage.setDescription("Converts models, or one image. The extensions choose the formats.");
    const std::pair<const char*, const char*> options[] = {
        {"-o <X,Y,Z-X,Y,Z>", "Turn the first direction into the second; or DEGREES-X,Y,Z to turn about an axis"},
        {"-s <X,Y,Z>", "Scale, after turning"},
        {"-t <X,Y,Z>", "Put the model's centre here"},
        {"--use-world-frame", "Turn and scale about the origin, and have -t move by that much"},
        {"--simplify <ratio>", "Aim for this many times the number of triangles"},
        {"--smooth", "Make new, smooth normals"},
        {"--overallNormal", "Give each geometry the one normal 0,0,1"},
        {"--addMissingColors", "Make geometry that has no colours white"},
        {"--optimize <list>", "Optimizer options, as in DEFAULT,INDEX_MESH,~MERGE_GEOMETRY, or OFF"},
        {"--report", "Print what each pass of the Optimizer did"},
        {"--enable-object-cache", "Read a file that is referred to many times once"},
        {"--formats", "Describe every format and its options"},
        {"--format <extension>", "Describe one format"},
        {"--plugins", "List the plugins' files"},
        {"--plugin <file>", "Describe one plugin"}};
    for (const auto& [option, text] : options) usage.addCommandLineOption(option, text);
}

Settings readSettings(osg::ArgumentParser& arguments)
{
    Settings settings;
    settings.placement = {readValue(arguments, "-o", parseRotation, "X,Y,Z-X,Y,Z or DEGREES-X,Y,Z with no zero vector"),
                          readValue(arguments, "-s", parseScale, "X,Y,Z with no zero"),
                          readValue(arguments, "-t", parseVector, "X,Y,Z"), readFlag(arguments, "--use-world-frame")};
    settings.simplifyRatio = readValue(arguments, "--simplify", parseRatio, "a ratio from 0 to 100, such as 0.5");
    settings.smooth = readFlag(arguments, "--smooth");
    settings.overallNormal = readFlag(arguments, "--overallNormal");
    for (const char* spelling : {"--addMissingColors", "--addMissingColours"})
        settings.addMissingColors |= readFlag(arguments, spelling);
    settings.optimizations = readOptimizations(arguments);
    settings.report = readFlag(arguments, "--report");
    readFileNames(arguments, settings);
    return settings;
}

} // namespace osgconv
