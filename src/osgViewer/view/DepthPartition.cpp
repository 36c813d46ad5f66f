#include <osgViewer/View>

#include "Cameras.h"

#include <algorithm>
#include <cmath>

namespace osgViewer
{
namespace
{

/// Narrows a slave's projection to one part of the depth range, after its usual update.
class PartitionUpdate : public osg::View::Slave::UpdateSlaveCallback
{
public:
    PartitionUpdate(DepthPartitionSettings* settings, unsigned int partition)
        : _settings(settings), _partition(partition)
    {}

    void updateSlave(osg::View& view, osg::View::Slave& slave) override
    {
        slave.updateSlaveImplementation(view);
        osg::Camera& camera = *slave._camera;
        double zNear = 0, zFar = 0;
        const bool used = _settings->getDepthRange(view, _partition, zNear, zFar);
        camera.setNodeMask(used ? ~0u : 0u);
        if (!used) return;

        double left, right, bottom, top, oldNear, oldFar;
        if (camera.getProjectionMatrixAsOrtho(left, right, bottom, top, oldNear, oldFar))
            camera.setProjectionMatrixAsOrtho(left, right, bottom, top, zNear, zFar);
        else if (camera.getProjectionMatrixAsFrustum(left, right, bottom, top, oldNear, oldFar))
        {
            const double scale = zNear / oldNear;
            camera.setProjectionMatrixAsFrustum(left * scale, right * scale, bottom * scale, top * scale, zNear, zFar);
        }
    }

private:
    osg::ref_ptr<DepthPartitionSettings> _settings;
    unsigned int _partition;
};

osg::ref_ptr<osg::Camera> makePartitionCamera(osg::Camera& whole, bool isNear)
{
    osg::ref_ptr<osg::Camera> part = new osg::Camera;
    part->setGraphicsContext(whole.getGraphicsContext());
    part->setViewport(whole.getViewport());
    part->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    part->setCullingMode(osg::Camera::ENABLE_ALL_CULLING);
    part->setRenderOrder(whole.getRenderOrder(), whole.getRenderOrderNum());
    if (isNear) part->setClearMask(GL_DEPTH_BUFFER_BIT);
    return part;
}

} // namespace

bool DepthPartitionSettings::getDepthRange(osg::View& view, unsigned int partition, double& zNear, double& zFar)
{
    double planes[] = {_zNear, _zMid, _zFar};
    if (_mode == BOUNDING_VOLUME)
    {
        const auto* sceneView = dynamic_cast<const View*>(&view);
        if (!sceneView || !sceneView->getSceneData()) return false;
        const osg::BoundingSphere& bound = sceneView->getSceneData()->getBound();
        const double depth = -(osg::Vec3d(bound.center()) * view.getCamera()->getViewMatrix()).z();
        planes[2] = depth + bound.radius();
        if (!bound.valid() || planes[2] <= 0) return false;
        planes[0] = std::max(depth - bound.radius(), planes[2] * 1e-5);
        // Equal ratios of far to near give both parts the same precision.
        planes[1] = std::sqrt(planes[0] * planes[2]);
    }
    if (partition > 1) return false;
    zNear = planes[partition];
    zFar = planes[partition + 1];
    return true;
}

bool View::setUpDepthPartitionForCamera(osg::Camera* camera, DepthPartitionSettings* given)
{
    const osg::ref_ptr<DepthPartitionSettings> settings = given ? given : new DepthPartitionSettings;
    if (!camera || !containsCamera(camera) || !camera->getGraphicsContext() || !camera->getViewport()) return false;

    const Slave* asSlave = findSlaveForCamera(camera);
    const Slave whole = asSlave ? *asSlave : Slave(camera, {}, {});
    for (const unsigned int partition : {1u, 0u})
    {
        const osg::ref_ptr<osg::Camera> part = makePartitionCamera(*camera, partition == 0);
        for (unsigned int i = 0; !whole._useMastersSceneData && i < camera->getNumChildren(); ++i)
            part->addChild(camera->getChild(i));
        addSlave(part.get(), whole._projectionOffset, whole._viewOffset, whole._useMastersSceneData);
        _slaves.back()._updateSlaveCallback = new PartitionUpdate(settings.get(), partition);
    }
    camera->setGraphicsContext(nullptr);
    camera->setViewport(nullptr);
    if (asSlave) removeSlave(findSlaveIndexForCamera(camera));
    return true;
}

bool View::setUpDepthPartition(DepthPartitionSettings* given)
{
    const osg::ref_ptr<DepthPartitionSettings> settings = given;
    if (std::ranges::none_of(camerasOf(*this), [](osg::Camera* camera) { return camera->getGraphicsContext(); }))
        setUpViewAcrossAllScreens();

    bool any = false;
    for (osg::Camera* camera : camerasOf(*this)) any |= setUpDepthPartitionForCamera(camera, settings.get());
    return any;
}

} // namespace osgViewer
