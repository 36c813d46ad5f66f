// Stereo and keystone correction with a slave camera for each eye.
#include <osgViewer/View>

#include "Warping.h"

#include <algorithm>

namespace osgViewer
{
namespace
{

using Settings = osg::DisplaySettings;

struct EyePlan
{
    double side; ///< -1 for the left eye, 1 for the right, and 0 without stereo
    WindowArea area;
    GLenum buffer;
};

/// The halves of the area, in the order left and right, or bottom and top.
std::pair<WindowArea, WindowArea> halvesOf(const WindowArea& whole, bool sideBySide, int gap)
{
    WindowArea first = whole, second = whole;
    const auto [start, size] =
        sideBySide ? std::pair(&WindowArea::x, &WindowArea::width) : std::pair(&WindowArea::y, &WindowArea::height);
    first.*size = second.*size = std::max(whole.*size - gap, 2) / 2;
    second.*start += whole.*size - second.*size;
    return {first, second};
}

/// Empty for the modes that share out single pixels, which a warp would mix up.
std::vector<EyePlan> planEyes(const Settings& settings, const WindowArea& whole, bool doubleBuffered)
{
    const GLenum buffer = doubleBuffered ? GL_BACK : GL_FRONT;
    const auto split = [&](bool sideBySide, int gap, bool leftEyeFirst) {
        const auto [first, second] = halvesOf(whole, sideBySide, gap);
        return std::vector<EyePlan>{{-1, leftEyeFirst ? first : second, buffer},
                                    {1, leftEyeFirst ? second : first, buffer}};
    };
    if (!settings.getStereo()) return {{0, whole, buffer}};
    switch (settings.getStereoMode())
    {
    case Settings::LEFT_EYE: return {{-1, whole, buffer}};
    case Settings::RIGHT_EYE: return {{1, whole, buffer}};
    case Settings::ANAGLYPHIC: return {{-1, whole, buffer}, {1, whole, buffer}};
    case Settings::QUAD_BUFFER:
        return {{-1, whole, GLenum(doubleBuffered ? GL_BACK_LEFT : GL_FRONT_LEFT)},
                {1, whole, GLenum(doubleBuffered ? GL_BACK_RIGHT : GL_FRONT_RIGHT)}};
    case Settings::HORIZONTAL_SPLIT:
        return split(true, settings.getSplitStereoHorizontalSeparation(),
                     settings.getSplitStereoHorizontalEyeMapping() == Settings::LEFT_EYE_LEFT_VIEWPORT);
    case Settings::VERTICAL_SPLIT:
        return split(false, settings.getSplitStereoVerticalSeparation(),
                     settings.getSplitStereoVerticalEyeMapping() == Settings::LEFT_EYE_BOTTOM_VIEWPORT);
    default: return {};
    }
}

/// Each eye has its own, except where one projector shows both.
Keystone* keystoneFor(Settings& settings, const EyePlan& eye)
{
    const bool isSplit =
        settings.getStereoMode() == Settings::HORIZONTAL_SPLIT || settings.getStereoMode() == Settings::VERTICAL_SPLIT;
    const std::size_t index = isSplit && eye.side > 0;
    Settings::Objects& keystones = settings.getKeystones();
    while (keystones.size() <= index) keystones.emplace_back(new Keystone);
    return dynamic_cast<Keystone*>(keystones[index].get());
}

void drawInto(osg::Camera& camera, GLenum buffer)
{
    camera.setDrawBuffer(buffer);
    camera.setReadBuffer(buffer);
}

} // namespace

void View::StereoSlaveCallback::updateSlave(osg::View& view, osg::View::Slave& slave)
{
    slave.updateSlaveImplementation(view);
    osg::Camera& camera = *slave._camera;
    const osg::Camera* master = view.getCamera();
    if (!_ds || !master || _eyeScale == 0) return;

    double unitsPerMetre = 1;
    if (const auto* viewer = dynamic_cast<const View*>(&view))
    {
        const bool isDistance = viewer->getFusionDistanceMode() == osgUtil::SceneView::USE_FUSION_DISTANCE_VALUE;
        unitsPerMetre = viewer->getFusionDistanceValue() / (isDistance ? _ds->getScreenDistance() : 1.0);
    }
    const osg::Matrixd projection = master->getProjectionMatrix() * slave._projectionOffset;
    const osg::Matrixd middle = master->getViewMatrix() * slave._viewOffset;
    const bool isLeft = _eyeScale < 0;
    camera.setProjectionMatrix(isLeft ? _ds->computeLeftEyeProjectionImplementation(projection)
                                      : _ds->computeRightEyeProjectionImplementation(projection));
    camera.setViewMatrix(isLeft ? _ds->computeLeftEyeViewImplementation(middle, unitsPerMetre)
                                : _ds->computeRightEyeViewImplementation(middle, unitsPerMetre));
    camera.setCullMask(isLeft ? master->getCullMaskLeft() : master->getCullMaskRight());
}

osg::Camera* View::assignStereoCamera(Settings* settings, osg::GraphicsContext* context, int x, int y, int width,
                                      int height, GLenum buffer, double eyeScale)
{
    auto* camera = new osg::Camera;
    camera->setGraphicsContext(context);
    camera->setDisplaySettings(withoutStereo(settings).get());
    camera->setViewport(new osg::Viewport(x, y, width, height));
    drawInto(*camera, buffer);
    addSlave(camera);
    _slaves.back()._updateSlaveCallback = new StereoSlaveCallback(settings, eyeScale);
    return camera;
}

osg::Camera* View::assignKeystoneDistortionCamera(Settings* settings, osg::GraphicsContext* context, int x, int y,
                                                  int width, int height, GLenum buffer, osg::Texture* texture,
                                                  Keystone* given)
{
    const osg::ref_ptr<Keystone> keystone = given ? given : new Keystone;
    osg::Camera& camera =
        addMeshSlave(*this, context, {x, y, width, height}, keystone->createKeystoneDistortionMesh(), texture);
    camera.setDisplaySettings(withoutStereo(settings).get());
    camera.addChild(keystone->createGrid());
    camera.addEventCallback(new KeystoneHandler(keystone.get()));
    drawInto(camera, buffer);

    // The mesh is seen through the global settings' screen, and its depths stay within twice that screen's distance.
    const Settings& screen = *Settings::instance();
    constexpr double nearShare = 1e-3;
    const double right = screen.getScreenWidth() / 2 * nearShare, top = screen.getScreenHeight() / 2 * nearShare;
    camera.setProjectionMatrixAsFrustum(-right, right, -top, top, screen.getScreenDistance() * nearShare,
                                        screen.getScreenDistance() * 3);
    return &camera;
}

void View::assignStereoOrKeystoneToCamera(osg::Camera* camera, Settings* settings)
{
    if (!camera || !settings || !(settings->getStereo() || settings->getKeystoneHint())) return;
    const osg::ref_ptr<osg::GraphicsContext> context = camera->getGraphicsContext();
    if (!context || !context->getTraits())
    {
        OSG_WARN << "Camera \"" << camera->getName() << "\" needs a context before it can get stereo or keystone slaves"
                 << std::endl;
        return;
    }
    const osg::GraphicsContext::Traits& traits = *context->getTraits();
    const osg::Viewport* viewport = camera->getViewport();
    const WindowArea whole =
        viewport ? WindowArea{int(viewport->x()), int(viewport->y()), int(viewport->width()), int(viewport->height())}
                 : WindowArea{0, 0, traits.width, traits.height};
    const std::vector<EyePlan> eyes = planEyes(*settings, whole, traits.doubleBuffer || traits.pbuffer);
    if (eyes.empty()) return;
    if (settings->getKeystoneHint()) Keystone::loadKeystoneFiles(settings);

    const auto addWarpedEye = [&](const EyePlan& eye) {
        const auto [x, y, width, height] = eye.area;
        osg::Texture* texture = createDistortionTexture(width, height);
        assignRenderToTextureCamera(context.get(), width, height, texture);
        _slaves.back()._updateSlaveCallback = new StereoSlaveCallback(settings, eye.side);
        return assignKeystoneDistortionCamera(settings, context.get(), x, y, width, height, eye.buffer, texture,
                                              keystoneFor(*settings, eye));
    };
    for (const EyePlan& eye : eyes)
    {
        const auto [x, y, width, height] = eye.area;
        osg::Camera* shown = settings->getKeystoneHint() ? addWarpedEye(eye)
                                                         : assignStereoCamera(settings, context.get(), x, y, width,
                                                                              height, eye.buffer, eye.side);
        if (eye.side != 0 && settings->getStereoMode() == Settings::ANAGLYPHIC)
            shown->setColorMask(eye.side<0, eye.side> 0, eye.side > 0, true);
    }
    camera->setGraphicsContext(nullptr);
}

} // namespace osgViewer
