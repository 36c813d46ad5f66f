#pragma once

#include <osg/View>

#include <vector>

namespace osgViewer
{

/// The master camera, if there is one, and then the slaves'.
inline std::vector<osg::Camera*> camerasOf(osg::View& view)
{
    std::vector<osg::Camera*> cameras{view.getCamera()};
    for (unsigned int i = 0; i < view.getNumSlaves(); ++i) cameras.push_back(view.getSlave(i)._camera.get());
    std::erase(cameras, nullptr);
    return cameras;
}

/// Visits the slaves that have a scene of their own, then only runs the callbacks of the cameras above the shared
/// scene, which has had its visit.
inline void visitCameras(osg::View& view, osg::NodeVisitor& visitor)
{
    const auto visitSlaves = [&](bool thoseThatShareScene) {
        for (unsigned int i = 0; i < view.getNumSlaves(); ++i)
            if (view.getSlave(i)._camera && view.getSlave(i)._useMastersSceneData == thoseThatShareScene)
                view.getSlave(i)._camera->accept(visitor);
    };
    visitSlaves(false);

    const osg::NodeVisitor::TraversalMode mode = visitor.getTraversalMode();
    visitor.setTraversalMode(osg::NodeVisitor::TRAVERSE_NONE);
    if (view.getCamera()) view.getCamera()->accept(visitor);
    visitSlaves(true);
    visitor.setTraversalMode(mode);
}

/// From the camera's world to the pixels of its window, with y upwards. The camera has a viewport.
inline osg::Matrixd worldToWindow(const osg::Camera& camera)
{
    return camera.getViewMatrix() * camera.getProjectionMatrix() * camera.getViewport()->computeWindowMatrix();
}

inline bool viewportContains(const osg::Camera& camera, double x, double y)
{
    const osg::Viewport* area = camera.getViewport();
    return area && x >= area->x() && x <= area->x() + area->width() && y >= area->y() &&
           y <= area->y() + area->height();
}

/// Whether the camera draws into its window and takes part in pointer events.
inline bool takesPointer(const osg::Camera& camera)
{
    return camera.getAllowEventFocus() && camera.getViewport() &&
           camera.getRenderTargetImplementation() == osg::Camera::FRAME_BUFFER;
}

} // namespace osgViewer
