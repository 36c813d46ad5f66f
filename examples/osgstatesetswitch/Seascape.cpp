#include "Seascape.h"

#include "Noise.h"
#include "Shading.h"
#include "Terrain.h"
#include "Vegetation.h"

#include <osg/LOD>
#include <osgUtil/CullVisitor>

#include <algorithm>
#include <cfloat>
#include <utility>

namespace island
{
namespace
{
enum TextureUnit
{
    NOISE_UNIT,
    SHADOW_UNIT,
    REFLECTION_UNIT,
    UNDERWATER_UNIT
};

/// Waves above this break up the water's pictures so much that their detail is wasted.
constexpr float roughSea = 0.8f;

/// Where glsl/groundDetail.glsl has faded out, plus the reach of a tile.
constexpr float nearRange = 420;

const osg::Vec3 sunDirection = osg::Vec3(-0.78f, -0.46f, 0.42f) / osg::Vec3(-0.78f, -0.46f, 0.42f).length();

/// As it shows on the screen.
const osg::Vec3 deepWater(0.02f, 0.22f, 0.36f);

/// No texture mode is turned on: the shader modes do the sampling, not the built-in texturing.
void bindSampler(osg::Node& node, const char* name, TextureUnit unit, osg::Texture* texture)
{
    node.getOrCreateStateSet()->setTextureAttribute(unit, texture);
    node.getOrCreateStateSet()->addUniform(new osg::Uniform(name, int(unit)));
}

osg::ref_ptr<osg::Node> holding(const osg::ref_ptr<osg::Group>& group, osg::Node* child, osg::Node::NodeMask part)
{
    group->addChild(child);
    group->setNodeMask(part);
    return group;
}

/// Each tile has one geometry under two nodes. They differ only in the main view.
osg::ref_ptr<osg::Node> makeTerrain()
{
    const auto near = makeShaded({"ground", "groundDetail"}, {"ground"}, {"plainGround"});
    const auto far = osg::ref_ptr(new osg::StateSetSwitchNode(*near));
    far->setSlotStateSet(MAIN_VIEW, makeShaded({"ground"}, {}, {})->getSlotStateSet(MAIN_VIEW));

    osg::ref_ptr<osg::Group> terrain = new osg::Group;
    terrain->setNodeMask(GROUND);
    for (const osg::ref_ptr<osg::Geometry>& tile : makeTerrainTiles())
    {
        // Shallow copies share their StateSets.
        const osg::ref_ptr<osg::LOD> levels = new osg::LOD;
        levels->addChild(holding(new osg::StateSetSwitchNode(*near), tile, GROUND), 0, nearRange);
        levels->addChild(holding(new osg::StateSetSwitchNode(*far), tile, GROUND), nearRange, FLT_MAX);
        terrain->addChild(levels);
    }
    return terrain;
}

osg::ref_ptr<osg::Group> makeLand()
{
    const Village village = makeVillage();
    osg::ref_ptr<osg::Group> land = new osg::Group;
    land->addChild(makeTerrain());
    land->addChild(holding(makeShaded({"boulders"}, {"boulders"}, {}), makeRocks(), GROUND));
    land->addChild(holding(makeShaded({"walls"}, {}, {}), village.harbour, GROUND));
    land->addChild(holding(makeShaded({"walls"}, {"walls"}, {}), village.buildings, DRY_LAND));
    land->addChild(holding(makeShaded({"breeze", "foliage"}, {"foliage"}, {}), makeVegetation(village), DRY_LAND));
    return land;
}

osg::ref_ptr<osg::Node> makeClouds()
{
    // The empty slots use the node's own StateSet.
    const osg::ref_ptr<osg::StateSetSwitchNode> sky = new osg::StateSetSwitchNode(SHADER_SLOTS);
    addModes(*sky->getOrCreateStateSet(), {"sky", "clouds"});
    addModes(*sky->getOrCreateSlotStateSet(REFLECTION | SIMPLE), {"sky"});
    // Drawn last, it is shaded only where it shows.
    sky->getStateSet()->setRenderBinDetails(1, "RenderBin");
    return holding(sky, makeSky(), DRY_LAND);
}

osg::ref_ptr<osg::Texture2D> makeTarget(int width, int height, GLint format)
{
    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D;
    texture->setTextureSize(width, height);
    texture->setInternalFormat(format);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    texture->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_EDGE);
    texture->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_EDGE);
    return texture;
}

/// It has the view and projection of the camera above it.
osg::ref_ptr<osg::Camera> makePreRenderCamera(osg::Node* scene, osg::Camera::BufferComponent buffer,
                                              osg::Texture2D* target)
{
    osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    camera->setRenderOrder(osg::Camera::PRE_RENDER);
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setViewport(0, 0, target->getTextureWidth(), target->getTextureHeight());
    camera->setClearColor(osg::Vec4(deepWater, 1));
    camera->attach(buffer, target);
    camera->addChild(scene);
    return camera;
}

class OncePerContext : public osg::NodeCallback
{
public:
    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override
    {
        if (std::exchange(_done[visitor->asCullVisitor()->getState()->getContextID()], 1) == 0) traverse(node, visitor);
    }

private:
    osg::buffered_value<int> _done;
};

/// The sun stands still, so its depth map is drawn only in the first frame.
osg::ref_ptr<osg::Node> makeShadowPass(osg::Node* land, osg::Node& receivers)
{
    const osg::ref_ptr<osg::Texture2D> depths = makeTarget(2048, 2048, GL_DEPTH_COMPONENT24);
    depths->setSourceFormat(GL_DEPTH_COMPONENT);
    depths->setSourceType(GL_UNSIGNED_INT);
    depths->setShadowComparison(true);

    const osg::ref_ptr<osg::Camera> sun = makePreRenderCamera(land, osg::Camera::DEPTH_BUFFER, depths);
    const osg::Vec3 middle(0, 90, 20);
    sun->setRenderOrder(osg::Camera::PRE_RENDER, -1);
    sun->setReferenceFrame(osg::Camera::ABSOLUTE_RF);
    sun->setViewMatrixAsLookAt(middle + sunDirection * 500, middle, osg::Z_AXIS);
    sun->setProjectionMatrixAsOrtho(-290, 290, -160, 160, 0, 1000);
    sun->setCullMask(GROUND | DRY_LAND | SHADOW);

    bindSampler(receivers, "shadowMap", SHADOW_UNIT, depths);
    const osg::Matrixf toMap = sun->getViewMatrix() * sun->getProjectionMatrix() * osg::Matrix::translate(1, 1, 1) *
                               osg::Matrix::scale(0.5, 0.5, 0.5);
    receivers.getOrCreateStateSet()->addUniform(new osg::Uniform("worldToShadowMap", toMap));

    osg::ref_ptr<osg::Group> pass = new osg::Group;
    pass->setCullCallback(new OncePerContext);
    pass->addChild(sun);
    return pass;
}
} // namespace

Seascape::Seascape()
{
    const osg::ref_ptr<osg::Group> land = makeLand(), world = new osg::Group, sea = new osg::Group;
    world->addChild(land);
    world->addChild(makeClouds());
    world->addChild(holding(sea, makeSea(), SEA));

    const osg::ref_ptr<osg::Texture2D> mirrored = makeTarget(1280, 720, GL_RGBA),
                                       submerged = makeTarget(1280, 720, GL_RGBA);
    _reflection = makePreRenderCamera(world, osg::Camera::COLOR_BUFFER, mirrored);
    _reflection->setViewMatrix(osg::Matrix::scale(1, 1, -1));
    _underwater = makePreRenderCamera(world, osg::Camera::COLOR_BUFFER, submerged);
    bindSampler(*sea, "reflectionMap", REFLECTION_UNIT, mirrored);
    bindSampler(*sea, "underwaterMap", UNDERWATER_UNIT, submerged);
    addModes(*sea->getStateSet(), {"waves", "shadow", "water", "haze"});

    const osg::ref_ptr<osg::Group> views = new osg::Group;
    views->addChild(_reflection);
    views->addChild(_underwater);
    views->addChild(world);
    addChild(makeShadowPass(land, *views));
    addChild(views);

    bindSampler(*this, "noiseMap", NOISE_UNIT, makeNoiseTexture());
    osg::StateSet& common = *getStateSet();
    addModes(common, {"library", "world", "toneMap"});
    common.setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    common.addUniform(new osg::Uniform("sunDirection", sunDirection));
    common.addUniform(new osg::Uniform("deepWater", deepWater));
    common.addUniform(_waveHeight);
    _waveHeight->setDataVariance(DYNAMIC);
    common.setDataVariance(DYNAMIC);
    setWaveHeight(0.2f);
}

osg::Node::NodeMask Seascape::mainCullMask() { return GROUND | DRY_LAND | SEA | MAIN_VIEW; }

void Seascape::setWaveHeight(float height)
{
    _waveHeight->set(std::clamp(height, 0.0f, highestWaves));

    // These two masks are all that changes: no node or StateSet is touched.
    const unsigned quality = height > roughSea ? SIMPLE : 0;
    _reflection->setCullMask(GROUND | DRY_LAND | REFLECTION | quality);
    _underwater->setCullMask(GROUND | UNDERWATER | quality);
}

float Seascape::getWaveHeight() const
{
    float height = 0;
    _waveHeight->get(height);
    return height;
}

} // namespace island
