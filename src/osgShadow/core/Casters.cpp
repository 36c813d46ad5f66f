#include "Casters.h"

#include "Glsl.h"
#include "osg/util/WarnOnce.h"
#include "osgUtil/cull/SecondaryPass.h"

#include <osg/CullFace>
#include <osg/PolygonOffset>

namespace osgShadow::core
{
namespace
{
void traverseChildren(const ShadowTechnique& technique, osg::NodeVisitor& visitor)
{
    if (auto* scene = const_cast<ShadowedScene*>(technique.getShadowedScene())) scene->osg::Group::traverse(visitor);
}

/// The scene is not the camera's child, since it would then have a second path to it, and own itself.
struct SceneTraversal : osg::NodeCallback
{
    explicit SceneTraversal(const ShadowTechnique& owner) : technique(owner) {}

    void operator()(osg::Node*, osg::NodeVisitor* visitor) override
    {
        if (osgUtil::CullVisitor* cull = visitor->asCullVisitor()) projection = cull->getProjectionMatrix();
        traverseChildren(technique, *visitor);
    }

    const ShadowTechnique& technique;
    osg::ref_ptr<osg::RefMatrix> projection;
};

class NarrowedMask
{
public:
    NarrowedMask(osg::NodeVisitor& visitor, osg::Node::NodeMask mask)
        : _visitor(visitor), _outer(visitor.getTraversalMask())
    {
        visitor.setTraversalMask(_outer & mask);
    }
    ~NarrowedMask() { _visitor.setTraversalMask(_outer); }

private:
    osg::NodeVisitor& _visitor;
    osg::Node::NodeMask _outer;
};
} // namespace

const ShadowSettings& settingsOf(const ShadowTechnique& technique)
{
    static const osg::ref_ptr<const ShadowSettings> defaults = new ShadowSettings;
    const ShadowedScene* scene = technique.getShadowedScene();
    return scene && scene->getShadowSettings() ? *scene->getShadowSettings() : *defaults;
}

osg::Vec2s usableSize(osg::Vec2s size)
{
    if (size.x() > 0 && size.y() > 0) return size;
    osg::warnOnce("A shadow map cannot be " + std::to_string(size.x()) + " by " + std::to_string(size.y()) +
                  " texels, so it is 1024 by 1024.");
    return {1024, 1024};
}

osg::ref_ptr<osg::Texture2D> makeDepthMap(osg::Vec2s size)
{
    size = usableSize(size);
    osg::ref_ptr<osg::Texture2D> map = new osg::Texture2D;
    map->setTextureSize(size.x(), size.y());
    map->setResizeNonPowerOfTwoHint(false);
    map->setInternalFormat(GL_DEPTH_COMPONENT24);
    map->setSourceFormat(GL_DEPTH_COMPONENT);
    map->setSourceType(GL_UNSIGNED_INT);
    map->setShadowComparison(true);
    map->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    map->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_BORDER);
    map->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_BORDER);
    map->setBorderColor({1, 1, 1, 1});
    return map;
}

osg::ref_ptr<osg::Camera> makeCasterCamera(const ShadowTechnique& technique, osg::Texture2D& map,
                                           osg::Camera::BufferComponent buffer)
{
    const bool depthOnly = buffer == osg::Camera::DEPTH_BUFFER;
    osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    camera->setName("ShadowCamera");
    // Levels of detail are chosen as for the view, so that a caster has the shape that is seen.
    camera->setReferenceFrame(osg::Camera::ABSOLUTE_RF_INHERIT_VIEWPOINT);
    camera->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setCullingMode(osg::Camera::VIEW_FRUSTUM_SIDES_CULLING);
    camera->setCullCallback(new SceneTraversal(technique));
    camera->setViewport(0, 0, map.getTextureWidth(), map.getTextureHeight());
    camera->setClearMask(GL_DEPTH_BUFFER_BIT | (depthOnly ? 0 : GL_COLOR_BUFFER_BIT));
    camera->setClearColor({1, 1, 1, 1});
    camera->setRenderOrder(osg::Camera::PRE_RENDER);
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera->attach(buffer, &map);
    if (depthOnly) camera->setImplicitBufferAttachmentMask(0, 0);

    osg::StateSet& state = *camera->getOrCreateStateSet();
    state.setAttribute(makeModeAttribute(depthOnly ? "depthOnly" : "silhouette", "caster"));
    state.setMode(GL_DEPTH_TEST, osg::StateAttribute::ON);
    return camera;
}

void offsetPolygons(osg::StateSet& casters, float factor, float units)
{
    constexpr auto forced = osg::StateAttribute::ON | osg::StateAttribute::OVERRIDE;
    casters.setAttribute(new osg::PolygonOffset(factor, units), forced);
    casters.setMode(GL_POLYGON_OFFSET_FILL, forced);
}

void preferBackFaces(osg::StateSet& casters)
{
    casters.setAttribute(new osg::CullFace(osg::CullFace::FRONT), osg::StateAttribute::OVERRIDE);
    casters.setMode(GL_CULL_FACE, osg::StateAttribute::OFF);
}

void cullCasters(osgUtil::CullVisitor& visitor, const ShadowTechnique& technique, osg::Camera& camera)
{
    const ShadowSettings& settings = settingsOf(technique);
    const int outerSlot = visitor.getCameraSlot();
    if (settings.getCasterSlot() >= 0) visitor.setCameraSlot(settings.getCasterSlot());
    cullDepthPass(visitor, camera, settings.getCastsShadowTraversalMask());
    visitor.setCameraSlot(outerSlot);
}

void cullDepthPass(osgUtil::CullVisitor& visitor, osg::Camera& camera, osg::Node::NodeMask mask)
{
    const NarrowedMask narrowed(visitor, mask);
    const osgUtil::SecondaryPass pass(camera);
    camera.accept(visitor);

    // Modes such as wind work in the world, which is not the scene's own space if there is a Transform above it.
    const osg::RefMatrix* worldToEye = visitor.getCurrentRenderStage()->getInitialViewMatrix();
    if (osgUtil::RenderStage* stage = stageOf(visitor, camera); stage && worldToEye)
        stage->setInitialViewMatrix(
            visitor.createOrReuseMatrix(*worldToEye * stage->getInheritedPositionalStateContainerMatrix()));
}

void cullChildren(osgUtil::CullVisitor& visitor, const ShadowTechnique& technique, const osg::StateSet* state,
                  osg::Node::NodeMask mask)
{
    const NarrowedMask narrowed(visitor, mask);
    if (state) visitor.pushStateSet(state);
    traverseChildren(technique, visitor);
    if (state) visitor.popStateSet();
}

osgUtil::RenderStage* stageOf(osgUtil::CullVisitor& visitor, const osg::Camera& camera)
{
    for (const auto& [order, stage] : visitor.getCurrentRenderStage()->getPreRenderList())
        if (stage->getCamera() == &camera) return stage.get();
    return nullptr;
}

void updateCulledProjection(osg::Camera& camera)
{
    for (osg::Callback* callback = camera.getCullCallback(); callback; callback = callback->getNestedCallback())
        if (const auto* traversal = dynamic_cast<SceneTraversal*>(callback); traversal && traversal->projection)
            traversal->projection->set(camera.getProjectionMatrix());
}
} // namespace osgShadow::core
