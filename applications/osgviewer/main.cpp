// Shows models in a window, or writes a picture of them.
#include "Controls.h"
#include "Sources.h"

#include <osgDB/Registry>
#include <osgUtil/Optimizer>
#include <osgViewer/Screenshot>

#include <cstdlib>
#include <iostream>

namespace
{

bool hasOtherOptions(const osg::ArgumentParser& arguments, int count)
{
    return count > (arguments.find("--screenshot") > 0 ? 3 : 1);
}

void readLogins(osg::ArgumentParser& arguments)
{
    arguments.getApplicationUsage()->addCommandLineOption("--login <url> <user> <password>",
                                                          "For plugins that read from a server");
    for (std::string url, user, password; arguments.read("--login", url, user, password);)
        osgDB::Registry::instance()->getOrCreateAuthenticationMap()->addAuthenticationDetails(
            url, new osgDB::AuthenticationDetails(user, password));
}

bool loadScene(osgViewer::Viewer& viewer, const Sources& sources, bool printsTimes)
{
    osg::ElapsedTime clock;
    const osg::ref_ptr<osg::Node> scene = sources.read();
    if (!scene) return false;
    if (printsTimes) std::cout << "Reading took " << clock.elapsedTime_m() << " ms" << std::endl;

    clock.reset();
    osgUtil::Optimizer().optimize(scene);
    if (printsTimes) std::cout << "Optimizing took " << clock.elapsedTime_m() << " ms" << std::endl;
    viewer.setSceneData(scene);
    return true;
}

} // namespace

int main(int argc, char** argv)
{
    osg::ArgumentParser arguments(&argc, argv);
    osg::ApplicationUsage& usage = *arguments.getApplicationUsage();
    usage.setCommandLineUsage("osgviewer [options] MODEL...");
    usage.setDescription("Shows models. Drag to turn them; h lists the keys, and Escape quits.");
    usage.addCommandLineOption("--stats", "Print how long reading and optimizing take");

    osgViewer::Viewer viewer(arguments);
    viewer.getCamera()->readCommandLine(arguments);
    readLogins(arguments);
    if (!addHandlers(viewer, arguments) || !addManipulators(viewer, arguments)) return EXIT_FAILURE;
    const bool printsTimes = arguments.read("--stats");
    const Sources sources(arguments);

    // Help and mistakes in the options are dealt with before any time goes into reading.
    if (!viewer.done() && !arguments.errors() && !hasOtherOptions(arguments, argc))
    {
        if (sources.empty())
            arguments.reportError("no model was given; see --help");
        else if (!loadScene(viewer, sources, printsTimes))
            return EXIT_FAILURE;
    }
    return osgViewer::runOrScreenshot(viewer, arguments);
}
