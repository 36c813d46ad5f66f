#pragma once

#include <osgViewer/View>

namespace osgViewer
{

/// Calls one of the viewer's functions that fill a list, for the valid or active entries.
template<class List> List listFrom(ViewerBase& viewer, void (ViewerBase::*get)(List&, bool))
{
    List list;
    (viewer.*get)(list, true);
    return list;
}

/// A viewer's views, kept alive while callbacks run that may remove them from it.
class HeldViews
{
public:
    explicit HeldViews(ViewerBase& viewer);

    const ViewerBase::Views& list() const { return _views; }
    auto begin() const { return _views.begin(); }
    auto end() const { return _views.end(); }

private:
    ViewerBase::Views _views;
    std::vector<osg::ref_ptr<View>> _references;
};

ViewerBase::Cameras listCameras(const ViewerBase::Views& views, bool onlyActive);
ViewerBase::Contexts listContexts(const ViewerBase::Views& views, bool onlyValid);
ViewerBase::OperationThreads listOperationThreads(ViewerBase& viewer, bool onlyActive);
ViewerBase::Threads listAllThreads(ViewerBase& viewer, bool onlyActive);

bool hasRealizedContext(const View& view);

/// Adds the keys and mouse actions of the view's handlers and manipulator.
void describeControls(const View& view, osg::ApplicationUsage& usage);

osg::Timer_t startTickOf(ViewerBase& viewer);
osg::Timer_t tickSecondsAgo(double seconds);

} // namespace osgViewer
