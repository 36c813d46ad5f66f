// Shows models in a window, or writes a picture of them.
#include <osgDB/ReadFile>
#include <osgGA/StateSetManipulator>
#include <osgUtil/Optimizer>
#include <osgViewer/Screenshot>

#include <cstdlib>

namespace
{

/// Takes out the arguments that are neither options nor the screenshot's name.
std::vector<std::string> takeFileNames(osg::ArgumentParser& arguments)
{
    std::vector<std::string> names;
    for (int i = 1; i < arguments.argc();)
    {
        if (arguments.match(i, "--screenshot"))
            i += 2;
        else if (arguments.isOption(i))
            break; // what follows an unknown option may be its value
        else
        {
            names.emplace_back(arguments[i]);
            arguments.remove(i);
        }
    }
    return names;
}

bool hasOtherOptions(const osg::ArgumentParser& arguments, int count)
{
    return count > (arguments.find("--screenshot") > 0 ? 3 : 1);
}

/// Null as soon as one file cannot be read; the reader has then said why.
osg::ref_ptr<osg::Node> readModels(const std::vector<std::string>& names)
{
    const osg::ref_ptr<osg::Group> all = new osg::Group;
    for (const std::string& name : names)
    {
        osg::ref_ptr<osg::Node> model = osgDB::readRefNodeFile(name);
        if (!model || names.size() == 1) return model;
        all->addChild(model.get());
    }
    return all.get();
}

} // namespace

int main(int argc, char** argv)
{
    osg::ArgumentParser arguments(&argc, argv);
    arguments.getApplicationUsage()->setCommandLineUsage("osgviewer [options] MODEL...");
    arguments.getApplicationUsage()->setDescription("Shows models. Drag to turn them; Escape quits.");

    osgViewer::Viewer viewer(arguments);
    viewer.addEventHandler(new osgGA::StateSetManipulator(viewer.getCamera()->getOrCreateStateSet()));
    const std::vector<std::string> names = takeFileNames(arguments);

    // Help and mistakes in the options are dealt with before any time goes into reading.
    if (!viewer.done() && !arguments.errors() && !hasOtherOptions(arguments, argc))
    {
        if (names.empty())
            arguments.reportError("no model was given; see --help");
        else if (const osg::ref_ptr<osg::Node> scene = readModels(names))
        {
            osgUtil::Optimizer().optimize(scene);
            viewer.setSceneData(scene);
        }
        else
            return EXIT_FAILURE;
    }
    return osgViewer::runOrScreenshot(viewer, arguments);
}
