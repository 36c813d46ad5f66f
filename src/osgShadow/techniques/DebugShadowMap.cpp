#include <osgShadow/DebugShadowMap>

#include "osgShadow/core/Casters.h"
#include "osgShadow/core/LightView.h"
#include "osgShadow/core/MapDisplay.h"
#include "osgShadow/core/ViewVolume.h"

#include <osg/Depth>
#include <osg/io_utils>
#include <osgDB/WriteFile>

#include <algorithm>

namespace osgShadow
{
namespace
{
enum DebugPlace
{
    InScene,
    OnMap
};

/// Stores the value under the name, and tells whether that is news.
template<class T, class Same> bool isNews(std::map<std::string, T>& known, const char* name, const T& value, Same same)
{
    const auto [entry, isFirst] = known.try_emplace(name, value);
    if (!isFirst && same(entry->second, value)) return false;
    entry->second = value;
    return true;
}

osg::Matrix toWindow(const osg::Camera& camera)
{
    const osg::Matrix toClip = core::LightView::of(camera).toClip();
    return camera.getViewport() ? toClip * camera.getViewport()->computeWindowMatrix() : toClip;
}
} // namespace

DebugShadowMap::DebugShadowMap() : _depthColorFragmentShader(core::makeMapDisplayShader()) {}

DebugShadowMap::DebugShadowMap(const DebugShadowMap& other, const osg::CopyOp& copyop)
    : BaseClass(other, copyop), _hudSize(other._hudSize), _hudOrigin(other._hudOrigin),
      _viewportSize(other._viewportSize), _viewportOrigin(other._viewportOrigin), _orthoSize(other._orthoSize),
      _orthoOrigin(other._orthoOrigin), _doDebugDraw(other._doDebugDraw),
      _depthColorFragmentShader(other._depthColorFragmentShader)
{}

DebugShadowMap::~DebugShadowMap() = default;

void DebugShadowMap::resizeGLObjectBuffers(unsigned int maxSize)
{
    BaseClass::resizeGLObjectBuffers(maxSize);
    core::resizeAll(maxSize, _depthColorFragmentShader);
}

void DebugShadowMap::releaseGLObjects(osg::State* state) const
{
    BaseClass::releaseGLObjects(state);
    core::releaseAll(state, _depthColorFragmentShader);
}

void DebugShadowMap::ViewData::init(ThisClass* technique, osgUtil::CullVisitor* visitor)
{
    BaseClass::ViewData::init(technique, visitor);
    _doDebugDrawPtr = &technique->_doDebugDraw;
    _debugDumpPtr = &technique->_debugDump;
    _depthColorFragmentShader = technique->_depthColorFragmentShader;
    _hudSize = technique->_hudSize;
    _hudOrigin = technique->_hudOrigin;
    _viewportSize = technique->_viewportSize;
    _viewportOrigin = technique->_viewportOrigin;
    _orthoSize = technique->_orthoSize;
    _orthoOrigin = technique->_orthoOrigin;
    _viewCamera = visitor->getCurrentCamera();
    _cameraDebugHUD = nullptr;
}

void DebugShadowMap::ViewData::cull()
{
    if (!_camera) return core::cullChildren(*_cv, *_st, nullptr);
    if (!getDebugDraw() || !_texture) return;
    if (!_cameraDebugHUD) createDebugHUD();
    _viewProjection = core::projectionSoFar(*_cv);
    updateDebugGeometry(_viewCamera.get(), _camera.get());
    cullDebugGeometry();

    static std::mutex dumpMutex;
    const std::lock_guard lock(dumpMutex);
    if (!getDebugDump()->empty()) dump(std::exchange(*getDebugDump(), {}));
}

void DebugShadowMap::ViewData::createDebugHUD()
{
    const osg::Vec2 corner(_hudOrigin.x(), _hudOrigin.y()), size(_hudSize.x(), _hudSize.y());
    _cameraDebugHUD = core::makeOverlayCamera();
    _cameraDebugHUD->setViewport(_viewportOrigin.x(), _viewportOrigin.y(), _viewportSize.x(), _viewportSize.y());
    _cameraDebugHUD->setProjectionMatrixAsOrtho2D(_orthoOrigin.x(), _orthoOrigin.x() + _orthoSize.x(), _orthoOrigin.y(),
                                                  _orthoOrigin.y() + _orthoSize.y());
    _cameraDebugHUD->addChild(core::makeMapQuad(*_texture, _depthColorFragmentShader.get(), corner, size));

    for (const DebugPlace place : {InScene, OnMap})
    {
        _geode[place] = new osg::Geode;
        _geode[place]->getOrCreateStateSet()->setAttribute(new osg::Depth(osg::Depth::LEQUAL, 0, 1, false));
        _transform[place] = new osg::MatrixTransform;
        _transform[place]->addChild(_geode[place]);
    }
    _geode[OnMap]->getStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    _transform[OnMap]->setMatrix(osg::Matrix::scale(size.x() / 2, size.y() / 2, 0.5) *
                                 osg::Matrix::translate(osg::Vec3(corner + size / 2, 0)));
    _cameraDebugHUD->addChild(_transform[OnMap]);
}

void DebugShadowMap::ViewData::updateDebugGeometry(const osg::Camera*, const osg::Camera* shadowCamera)
{
    if (!shadowCamera || !_geode[InScene]) return;
    const osg::Matrix toMap = core::LightView::of(*shadowCamera).toClip(), fromMap = osg::Matrix::inverse(toMap);
    setDebugPolytope("shadowCamera", ConvexPolyhedron(fromMap, toMap), {1, 0.5f, 0, 1});

    for (const DebugPlace place : {InScene, OnMap})
    {
        _geode[place]->removeDrawables(0, _geode[place]->getNumDrawables());
        for (auto& [name, volume] : _polytopeGeometryMap)
        {
            ConvexPolyhedron solid = volume._polytope;
            if (place == OnMap) solid.transformClip(toMap, fromMap);
            volume._geometry[place] = solid.buildGeometry(volume._colorOutline, volume._colorInside);
            _geode[place]->addDrawable(volume._geometry[place].get());
        }
    }
}

void DebugShadowMap::ViewData::cullDebugGeometry()
{
    if (!_cameraDebugHUD) return;
    // The volumes must not widen the view's depth range, on which they depend.
    const osg::CullSettings settings(*_cv);
    _cv->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    if (_transform[InScene]) _transform[InScene]->accept(*_cv);
    _cv->setCullSettings(settings);
    _cameraDebugHUD->accept(*_cv);
}

void DebugShadowMap::ViewData::setDebugPolytope(const char* name, const ConvexPolyhedron& polytope,
                                                osg::Vec4 colorOutline, osg::Vec4 colorInside)
{
    PolytopeGeometry& volume = _polytopeGeometryMap[name];
    if (!polytope._faces.empty()) volume._polytope = polytope;
    if (colorOutline != osg::Vec4()) volume._colorOutline = colorOutline;
    if (colorInside != osg::Vec4()) volume._colorInside = colorInside;
}

bool DebugShadowMap::ViewData::DebugBoundingBox(const osg::BoundingBox& box, const char* name)
{
    if (!isNews(_boundingBoxMap, name, box, std::equal_to<>())) return false;
    OSG_NOTICE << "Box " << name << ": from " << box._min << " to " << box._max << std::endl;
    return true;
}

bool DebugShadowMap::ViewData::DebugPolytope(const osg::Polytope& polytope, const char* name)
{
    const auto same = [](const osg::Polytope& a, const osg::Polytope& b) {
        return a.getPlaneList() == b.getPlaneList();
    };
    if (!isNews(_polytopeMap, name, polytope, same)) return false;
    for (const osg::Plane& plane : polytope.getPlaneList())
        OSG_NOTICE << "Polytope " << name << ": plane " << plane << std::endl;
    return true;
}

bool DebugShadowMap::ViewData::DebugMatrix(const osg::Matrix& matrix, const char* name)
{
    if (!isNews(_matrixMap, name, matrix, std::equal_to<>())) return false;
    OSG_NOTICE << "Matrix " << name << ": " << matrix << std::endl;
    return true;
}

osg::Vec3d DebugShadowMap::ViewData::computeShadowTexelToPixelError(const osg::Matrix& toView, const osg::Matrix& toMap,
                                                                    const osg::Vec3d& point, const osg::Vec3d& steps)
{
    osg::Vec3d ratios;
    for (int axis = 0; axis < 3; ++axis)
    {
        osg::Vec3d beside = point;
        beside[axis] += steps[axis];
        const osg::Vec3d pixels = beside * toView - point * toView, texels = beside * toMap - point * toMap;
        ratios[axis] = std::hypot(pixels.x(), pixels.y()) / std::hypot(texels.x(), texels.y());
    }
    return ratios;
}

void DebugShadowMap::ViewData::displayShadowTexelToPixelErrors(const osg::Camera* viewCamera,
                                                               const osg::Camera* shadowCamera,
                                                               const ConvexPolyhedron* hull)
{
    ConvexPolyhedron::Vertices corners;
    if (hull) hull->getPoints(corners);
    if (corners.empty() || !viewCamera || !shadowCamera) return;
    const auto [nearest, furthest] = std::ranges::minmax(
        corners, {}, [&](const osg::Vec3d& corner) { return -(corner * viewCamera->getViewMatrix()).z(); });
    const osg::Matrix toView = toWindow(*viewCamera), toMap = toWindow(*shadowCamera);
    OSG_NOTICE << "Pixels per shadow texel: " << computeShadowTexelToPixelError(toView, toMap, nearest) << " near, "
               << computeShadowTexelToPixelError(toView, toMap, furthest) << " far" << std::endl;
}

void DebugShadowMap::ViewData::dump(const std::string& filename)
{
    const osg::ref_ptr<osg::Group> model = new osg::Group;
    if (ShadowedScene* scene = _st->getShadowedScene())
        for (unsigned i = 0; i < scene->getNumChildren(); ++i) model->addChild(scene->getChild(i));
    if (_transform[InScene]) model->addChild(_transform[InScene]);
    osgDB::writeNodeFile(*model, filename);
}

void DebugShadowMap::ViewData::resizeGLObjectBuffers(unsigned int maxSize)
{
    core::resizeAll(maxSize, _texture, _camera, _cameraDebugHUD, _transform[InScene]);
}

void DebugShadowMap::ViewData::releaseGLObjects(osg::State* state) const
{
    core::releaseAll(state, _texture, _camera, _cameraDebugHUD, _transform[InScene]);
}
} // namespace osgShadow
