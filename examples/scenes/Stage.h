#pragma once

#include <osgViewer/Screenshot>

namespace demo
{
/// An example's viewer, with its command line. It asks for a core profile unless --profile says otherwise.
class Stage
{
public:
    Stage(int* argc, char** argv, const std::string& description);

    osg::ArgumentParser& arguments() { return _arguments; }
    osgViewer::Viewer& viewer() { return *_viewer; }

    /// Shows the scene from in front of the origin, and returns the program's exit status.
    int show(osg::Node* scene, const osg::Vec4& background);

private:
    osg::ArgumentParser _arguments;
    osg::ref_ptr<osgViewer::Viewer> _viewer;
};
} // namespace demo
