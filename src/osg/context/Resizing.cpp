#include <osg/GraphicsContext>

#include "DrawLock.h"

#include <osg/Camera>
#include <osg/View>

#include <set>

namespace osg
{
namespace
{

/// The change to a projection that keeps pixels square when the window's aspect ratio grows by the factor.
Matrixd aspectCorrection(const Camera& camera, double factor)
{
    const Camera::ProjectionResizePolicy policy = camera.getProjectionResizePolicy();
    return Matrixd::scale(policy == Camera::HORIZONTAL ? 1.0 / factor : 1.0, policy == Camera::VERTICAL ? factor : 1.0,
                          1.0);
}

/// The other windows of a view keep their pictures: their offsets undo what was done to the master.
void correctMaster(View& view, const GraphicsContext* resized, double factor)
{
    const Matrixd correction = aspectCorrection(*view.getCamera(), factor);
    view.getCamera()->getProjectionMatrix().postMult(correction);
    for (unsigned int i = 0; i < view.getNumSlaves(); ++i)
    {
        View::Slave& slave = view.getSlave(i);
        const bool follows = slave._camera->getReferenceFrame() == Transform::RELATIVE_RF;
        if (follows && slave._camera->getGraphicsContext() != resized)
            slave._projectionOffset.preMult(Matrixd::inverse(correction));
    }
}

void correctProjection(Camera& camera, double factor)
{
    View* view = camera.getView();
    View::Slave* slave = view ? view->findSlaveForCamera(&camera) : nullptr;
    if (view && view->getCamera() == &camera) return correctMaster(*view, camera.getGraphicsContext(), factor);

    if (!slave || camera.getReferenceFrame() != Transform::RELATIVE_RF)
        camera.getProjectionMatrix().postMult(aspectCorrection(camera, factor));
    else if (view->getCamera()->getGraphicsContext() != camera.getGraphicsContext())
        slave->_projectionOffset.postMult(aspectCorrection(*view->getCamera(), factor));
}

} // namespace

void GraphicsContext::resized(int x, int y, int width, int height)
{
    // A draw thread may still be reading the viewports.
    const auto drawing = lockDrawing(*this);
    if (_resizedCallback) return _resizedCallback->resizedImplementation(this, x, y, width, height);
    resizedImplementation(x, y, width, height);
}

void GraphicsContext::resizedImplementation(int x, int y, int width, int height)
{
    // A minimised window reports no size, and a scale of zero could never be undone.
    if (!_traits || width <= 0 || height <= 0) return;

    const double oldWidth = _traits->width, oldHeight = _traits->height;
    _traits->x = x;
    _traits->y = y;
    _traits->width = width;
    _traits->height = height;
    if (oldWidth <= 0 || oldHeight <= 0 || (oldWidth == width && oldHeight == height)) return;

    std::set<const Viewport*> scaled; // cameras may share one
    for (Camera* camera : _cameras)
    {
        if (camera->getRenderTargetImplementation() == Camera::FRAME_BUFFER_OBJECT) continue;
        Viewport* viewport = camera->getViewport();
        if (viewport && scaled.insert(viewport).second)
            viewport->setViewport(viewport->x() * width / oldWidth, viewport->y() * height / oldHeight,
                                  viewport->width() * width / oldWidth, viewport->height() * height / oldHeight);
        correctProjection(*camera, (width * oldHeight) / (height * oldWidth));
    }
}

} // namespace osg
