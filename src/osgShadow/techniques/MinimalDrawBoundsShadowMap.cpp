#include <osgShadow/MinimalDrawBoundsShadowMap>

#include "osgShadow/core/Bounds.h"
#include "osgShadow/core/Casters.h"
#include "osgShadow/core/Glsl.h"
#include "osgShadow/core/LightView.h"
#include "osgShadow/core/MapDisplay.h"
#include "osgShadow/core/Receivers.h"

#include <algorithm>

namespace osgShadow
{
namespace
{
class DepthPicture
{
public:
    explicit DepthPicture(const osg::Image& image) : _width(image.s()), _height(image.t())
    {
        const bool hasDigits = image.getDataType() == GL_UNSIGNED_BYTE;
        for (int y = 0; y < _height; ++y)
            for (int x = 0; x < _width; ++x)
            {
                const osg::Vec4 color = image.getColor(x, y);
                const auto digit = [&](int i) { return double(std::lround(color[i] * 255)); };
                _depths.push_back(hasDigits ? (digit(0) * 65536 + digit(1) * 256 + digit(2)) / 16777215 : color.r());
            }
    }

    /// All the space that the pixel's surface may take up before the next samples. Invalid if it shows none.
    osg::BoundingBoxd cellAround(int x, int y) const
    {
        const double depth = depthAt(x, y);
        if (depth >= 1) return {};
        const double reach = slope(depth, depthAt(x - 1, y), depthAt(x + 1, y)) +
                             slope(depth, depthAt(x, y - 1), depthAt(x, y + 1)) + 1e-6;
        return {(x - 0.5) / _width, (y - 0.5) / _height, std::max(depth - reach, 0.0),
                (x + 1.5) / _width, (y + 1.5) / _height, std::min(depth + reach, 1.0)};
    }

private:
    double depthAt(int x, int y) const
    {
        return x >= 0 && y >= 0 && x < _width && y < _height ? _depths[std::size_t(y) * _width + x] : 1;
    }

    /// The gentler of the two sides, since the other may belong to another surface.
    static double slope(double depth, double before, double after)
    {
        const double least =
            std::min(before < 1 ? std::abs(depth - before) : 1, after < 1 ? std::abs(depth - after) : 1);
        return least < 1 ? least : 0;
    }

    int _width, _height;
    std::vector<double> _depths;
};
} // namespace

MinimalDrawBoundsShadowMap::MinimalDrawBoundsShadowMap() = default;

MinimalDrawBoundsShadowMap::MinimalDrawBoundsShadowMap(const MinimalDrawBoundsShadowMap& other,
                                                       const osg::CopyOp& copyop)
    : BaseClass(other, copyop)
{}

MinimalDrawBoundsShadowMap::~MinimalDrawBoundsShadowMap() = default;

void MinimalDrawBoundsShadowMap::CameraPostDrawCallback::operator()(const osg::Camera& camera) const
{
    if (osg::ref_ptr<ViewData> view; _vd.lock(view)) view->performBoundAnalysis(camera);
}

bool MinimalDrawBoundsShadowMap::CameraCullCallback::run(osg::Object* object, osg::Object* data)
{
    const bool goesOn = _nc ? _nc->run(object, data) : traverse(object, data);
    const osg::NodeVisitor* visitor = data ? data->asNodeVisitor() : nullptr;
    if (osg::ref_ptr<ViewData> view; visitor && visitor->asCullVisitor() && _vd.lock(view))
        view->recordShadowMapParams();
    return goesOn;
}

void MinimalDrawBoundsShadowMap::ViewData::init(ThisClass* technique, osgUtil::CullVisitor* visitor)
{
    BaseClass::ViewData::init(technique, visitor);
    _frameShadowCastingCameraPasses = 2;
    _mainCamera = _culledView;
    _camera->setCullCallback(new CameraCullCallback(this, _camera->getCullCallback()));
    createAnalysisCameras();
}

void MinimalDrawBoundsShadowMap::ViewData::createAnalysisCameras()
{
    _boundAnalysisTexture = core::makeDepthMap(_boundAnalysisSize);
    _boundAnalysisTexture->setShadowComparison(false);
    _boundAnalysisTexture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);
    _boundAnalysisTexture->setFilter(osg::Texture::MAG_FILTER, osg::Texture::NEAREST);
    _boundAnalysisCamera = core::makeCasterCamera(*_st, *_boundAnalysisTexture);
    _boundAnalysisCamera->setRenderOrder(osg::Camera::PRE_RENDER, -2);

    _boundAnalysisImage = new osg::Image;
    _boundAnalysisImage->allocateImage(_boundAnalysisTexture->getTextureWidth(),
                                       _boundAnalysisTexture->getTextureHeight(), 1, GL_RGBA, GL_UNSIGNED_BYTE);
    _readBackCamera = core::makeOverlayCamera();
    _readBackCamera->setRenderOrder(osg::Camera::PRE_RENDER, -1);
    _readBackCamera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    _readBackCamera->setViewport(_boundAnalysisCamera->getViewport());
    _readBackCamera->attach(osg::Camera::COLOR_BUFFER, _boundAnalysisImage.get());
    _readBackCamera->setPostDrawCallback(new CameraPostDrawCallback(this));
    _readBackCamera->addChild(core::makeMapQuad(
        *_boundAnalysisTexture, new osg::Shader(osg::Shader::FRAGMENT, core::glslText("programDepthDigits"))));
}

void MinimalDrawBoundsShadowMap::ViewData::cullShadowReceivingScene()
{
    BaseClass::ViewData::cullShadowReceivingScene();
    _projection = nullptr;
    cullBoundAnalysisScene();
}

void MinimalDrawBoundsShadowMap::ViewData::cullBoundAnalysisScene()
{
    core::LightView view = core::LightView::of(*_culledView);
    extendProjection(view.projection, _boundAnalysisCamera->getViewport(), {1, 1});
    view.applyTo(*_boundAnalysisCamera);
    _modellingSpaceAtCull = *_modellingSpaceToWorldPtr;
    core::cullDepthPass(*_cv, *_boundAnalysisCamera, core::settingsOf(*_st).getReceivesShadowTraversalMask());
    _readBackCamera->accept(*_cv);
}

void MinimalDrawBoundsShadowMap::ViewData::recordShadowMapParams()
{
    setShadowCameraProjectionMatrixPtr(_cv->getProjectionMatrix());
}

void MinimalDrawBoundsShadowMap::ViewData::performBoundAnalysis(const osg::Camera&)
{
    if (!_projection) return;
    const osg::Matrix toClip = _modellingSpaceAtCull * core::LightView::of(*_boundAnalysisCamera).toClip();
    const osg::Matrix fromPicture = core::stretchOverCube({0, 0, 0, 1, 1, 1}) * osg::Matrix::inverse(toClip);
    cutScenePolytope(_modellingSpaceAtCull, osg::Matrix::inverse(_modellingSpaceAtCull),
                     core::thickened(scanImage(_boundAnalysisImage.get(), fromPicture)));

    // Neither the casters nor the receivers have been drawn yet, so both follow the change.
    frameShadowCastingCamera(_culledView.get(), _camera.get(), _frameShadowCastingCameraPasses - 1);
    _projection->set(_camera->getProjectionMatrix());
    core::setPlanes(*_texgen, *_camera);
}

osg::BoundingBox MinimalDrawBoundsShadowMap::ViewData::scanImage(const osg::Image* image, osg::Matrix matrix)
{
    osg::BoundingBox bounds;
    if (!image || !image->data()) return bounds;
    const DepthPicture picture(*image);
    for (int y = 0; y < image->t(); ++y)
        for (int x = 0; x < image->s(); ++x)
            if (const osg::BoundingBoxd cell = picture.cellAround(x, y); cell.valid())
                for (unsigned corner = 0; corner < 8; ++corner) bounds.expandBy(cell.corner(corner) * matrix);
    return bounds;
}

void MinimalDrawBoundsShadowMap::ViewData::createDebugHUD()
{
    BaseClass::ViewData::createDebugHUD();
    // The small picture goes in the upper right corner of the map's display.
    const osg::Vec2 size = osg::Vec2(_hudSize.x(), _hudSize.y()) / 4;
    _cameraDebugHUD->addChild(core::makeMapQuad(
        *_boundAnalysisTexture, new osg::Shader(osg::Shader::FRAGMENT, core::glslText("programDepthDigits")),
        osg::Vec2(_hudOrigin.x(), _hudOrigin.y()) + size * 3, size));
}

void MinimalDrawBoundsShadowMap::ViewData::resizeGLObjectBuffers(unsigned int maxSize)
{
    BaseClass::ViewData::resizeGLObjectBuffers(maxSize);
    core::resizeAll(maxSize, _boundAnalysisCamera, _readBackCamera);
}

void MinimalDrawBoundsShadowMap::ViewData::releaseGLObjects(osg::State* state) const
{
    BaseClass::ViewData::releaseGLObjects(state);
    core::releaseAll(state, _boundAnalysisCamera, _readBackCamera);
}
} // namespace osgShadow
