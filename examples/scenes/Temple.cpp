#include "Temple.h"

#include "Surfaces.h"
#include "Textures.h"

#include <osg/Billboard>
#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/Fog>
#include <osg/LightModel>
#include <osg/LightSource>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/TexGen>

namespace demo
{
namespace
{

using NodePtr = osg::ref_ptr<osg::Node>;
using osg::StateAttribute;

// What lies behind the see-through floor is drawn before it.
enum Bin
{
    SkyBin = -3,
    ReflectionBin = -2,
    FloorBin = -1
};

osg::ref_ptr<osg::MatrixTransform> placed(osg::Node* node, const osg::Matrix& matrix)
{
    osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(matrix);
    transform->addChild(node);
    return transform;
}

NodePtr raised(osg::Node* node, double z) { return placed(node, osg::Matrix::translate(0, 0, z)); }

class Spin : public osg::NodeCallback
{
public:
    explicit Spin(double radiansPerSecond) : _speed(radiansPerSecond) {}

    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override
    {
        const double angle = _speed * visitor->getFrameStamp()->getSimulationTime();
        static_cast<osg::MatrixTransform*>(node)->setMatrix(osg::Matrix::rotate(angle, osg::Z_AXIS));
        traverse(node, visitor);
    }

private:
    double _speed;
};

NodePtr spinning(osg::Node* node, double radiansPerSecond)
{
    NodePtr turntable = placed(node, osg::Matrix());
    turntable->setUpdateCallback(new Spin(radiansPerSecond));
    return turntable;
}

void setMaterial(osg::Node& node, const osg::Vec4& color, float specular, float shininess,
                 const osg::Vec4& emission = {0, 0, 0, 1})
{
    constexpr osg::Material::Face both = osg::Material::FRONT_AND_BACK;
    const osg::ref_ptr<osg::Material> material = new osg::Material;
    material->setAmbient(both, color);
    material->setDiffuse(both, color);
    material->setEmission(both, emission);
    material->setSpecular(both, osg::Vec4(specular, specular, specular, 1));
    material->setShininess(both, shininess);
    node.getOrCreateStateSet()->setAttribute(material.get());
}

/// Unlit geometry with no colours shows its material's diffuse colour.
osg::StateSet& setUnlit(osg::Node& node, const osg::Vec4& color)
{
    setMaterial(node, color, 0, 0);
    node.getStateSet()->setMode(GL_LIGHTING, StateAttribute::OFF);
    return *node.getStateSet();
}

void setGeneratedTexture(osg::Node& node, osg::Texture2D* texture, osg::TexGen::Mode mode, const osg::Vec4& s = {},
                         const osg::Vec4& t = {})
{
    const osg::ref_ptr<osg::TexGen> generator = new osg::TexGen;
    generator->setMode(mode);
    generator->setPlane(osg::TexGen::S, osg::Plane(s));
    generator->setPlane(osg::TexGen::T, osg::Plane(t));
    node.getOrCreateStateSet()->setTextureAttributeAndModes(0, texture);
    node.getStateSet()->setTextureAttributeAndModes(0, generator.get());
}

NodePtr makeStonework()
{
    const osg::ref_ptr<osg::Group> column = new osg::Group;
    column->addChild(makeRing(0, 0.58, 0.22));
    column->addChild(makeMesh(flutedShaft(0.4, 5.2), 84, 14));
    column->addChild(raised(makeRing(0, 0.5, 0.2).get(), 5.1));

    const osg::ref_ptr<osg::Group> stone = new osg::Group;
    constexpr int columns = 10;
    for (int i = 0; i < columns; ++i)
        stone->addChild(placed(column.get(), osg::Matrix::translate(6.5, 0, 0) *
                                                 osg::Matrix::rotate(2 * osg::PI * i / columns, osg::Z_AXIS)));
    stone->addChild(raised(makeRing(6.0, 7.0, 0.5).get(), 5.3));
    stone->addChild(raised(makeRing(5.8, 7.25, 0.2).get(), 5.8));
    for (int step = 0; step < 3; ++step)
        stone->addChild(raised(makeRing(0, 2.3 - 0.55 * step, 0.22).get(), 0.22 * step));

    setMaterial(*stone, {0.9f, 0.88f, 0.85f, 1}, 0.15f, 30);
    setGeneratedTexture(*stone, makeMarble().get(), osg::TexGen::OBJECT_LINEAR, {0.3f, 0.05f, 0.08f, 0},
                        {0.05f, 0.3f, 0.25f, 0});
    return stone;
}

NodePtr makeSculpture()
{
    const NodePtr knot = makeMesh(torusKnot(1.1, 0.3), 320, 28);
    setMaterial(*knot, {0.5f, 0.4f, 0.2f, 1}, 0.9f, 70, {0.8f, 0.62f, 0.28f, 1});
    setGeneratedTexture(*knot, makeReflections().get(), osg::TexGen::SPHERE_MAP);
    const osg::Matrix upright =
        osg::Matrix::rotate(osg::PI_2, osg::Z_AXIS) * osg::Matrix::rotate(osg::PI_2, osg::X_AXIS);
    return raised(spinning(placed(knot.get(), upright).get(), 0.4).get(), 2.5);
}

NodePtr makeLantern(const osg::Vec4& color, osg::Texture2D* glow)
{
    const NodePtr bulb = makeMesh(sphere(0.11), 16, 8);
    setUnlit(*bulb, color * 0.4f + osg::Vec4(0.6f, 0.6f, 0.6f, 0.6f));

    const osg::ref_ptr<osg::Billboard> halo = new osg::Billboard;
    halo->setNodeMask(haloMask);
    halo->setMode(osg::Billboard::POINT_ROT_EYE);
    halo->addDrawable(osg::createTexturedQuadGeometry({-1, 0, -1}, {2, 0, 0}, {0, 0, 2}));
    const osg::ref_ptr<osg::Vec4Array> tint = new osg::Vec4Array(1, &color);
    halo->getDrawable(0)->asGeometry()->setColorArray(tint.get(), osg::Array::BIND_OVERALL);
    osg::StateSet& state = setUnlit(*halo, color);
    state.setTextureAttributeAndModes(0, glow);
    state.setAttributeAndModes(new osg::BlendFunc(GL_ONE, GL_ONE));
    state.setAttribute(new osg::Depth(osg::Depth::LESS, 0, 1, false));
    state.setMode(GL_FOG, StateAttribute::OFF);
    state.setRenderingHint(osg::StateSet::TRANSPARENT_BIN);

    const osg::ref_ptr<osg::Group> lantern = new osg::Group;
    lantern->addChild(bulb);
    lantern->addChild(halo);
    return lantern;
}

osg::ref_ptr<osg::LightSource> makeLight(int number, const osg::Vec4& position, const osg::Vec4& color,
                                         osg::StateSet& lit)
{
    osg::ref_ptr<osg::LightSource> source = new osg::LightSource;
    osg::Light& light = *source->getLight();
    light.setLightNum(number);
    light.setPosition(position);
    light.setAmbient({0, 0, 0, 1});
    light.setDiffuse(color);
    light.setSpecular(color);
    source->setStateSetModes(lit, StateAttribute::ON);
    return source;
}

/// Adds the low sun and three circling lamps to the root, and what can be seen of the lamps to `solids`.
void addLights(osg::Group& root, osg::Group& solids)
{
    osg::StateSet& lit = *root.getOrCreateStateSet();
    root.addChild(makeLight(0, {-0.8f, -0.35f, 0.3f, 0}, {0.75f, 0.5f, 0.36f, 1}, lit));

    const std::pair<osg::Vec3, osg::Vec4> lamps[] = {{{-3.9f, -1.6f, 1.3f}, {1.0f, 0.45f, 0.12f, 1}},
                                                     {{3.3f, -2.7f, 1.1f}, {0.15f, 0.65f, 1.0f, 1}},
                                                     {{3.9f, 1.6f, 3.7f}, {1.0f, 0.25f, 0.6f, 1}}};
    const osg::ref_ptr<osg::Texture2D> glow = makeGlow();
    constexpr double speed = -0.3;
    int number = 1;
    for (const auto& [position, color] : lamps)
    {
        const osg::ref_ptr<osg::LightSource> lamp = makeLight(number++, osg::Vec4(position, 1), color, lit);
        lamp->getLight()->setConstantAttenuation(0.4f);
        lamp->getLight()->setQuadraticAttenuation(0.09f);
        root.addChild(spinning(lamp.get(), speed));
        solids.addChild(
            spinning(placed(makeLantern(color, glow.get()).get(), osg::Matrix::translate(position)).get(), speed));
    }
}

NodePtr makeFloor()
{
    // The vertices crowd towards the middle, where the lamps are.
    const Surface flat = square(2);
    const Surface floor = [flat](double u, double v) {
        const osg::Vec3d p = flat(u, v);
        return osg::Vec3d(std::sinh(4 * p.x()), std::sinh(4 * p.y()), 0) * 4;
    };
    NodePtr mesh = makeMesh(floor, 120, 120);
    setMaterial(*mesh, {0.9f, 0.9f, 0.9f, 1}, 0.2f, 40);
    setGeneratedTexture(*mesh, makeTiles().get(), osg::TexGen::OBJECT_LINEAR, {0.22f, 0.22f, 0, 0},
                        {-0.22f, 0.22f, 0, 0});
    mesh->getStateSet()->setMode(GL_BLEND, StateAttribute::ON);
    mesh->getStateSet()->setRenderBinDetails(FloorBin, "RenderBin");
    return mesh;
}

NodePtr makeSkyDome()
{
    NodePtr dome = makeMesh(sphere(105), 48, 32);
    osg::StateSet& state = setUnlit(*dome, {1, 1, 1, 1});
    state.setTextureAttributeAndModes(0, makeSky().get());
    state.setMode(GL_FOG, StateAttribute::OFF);
    state.setMode(GL_DEPTH_TEST, StateAttribute::OFF);
    state.setRenderBinDetails(SkyBin, "RenderBin");
    return dome;
}

void setAtmosphere(osg::StateSet& state)
{
    const osg::ref_ptr<osg::Fog> fog = new osg::Fog;
    fog->setMode(osg::Fog::EXP2);
    fog->setDensity(0.022f);
    fog->setColor(haze);
    state.setAttributeAndModes(fog.get());

    const osg::ref_ptr<osg::LightModel> model = new osg::LightModel;
    model->setAmbientIntensity({0.16f, 0.16f, 0.25f, 1});
    model->setLocalViewer(true);
    model->setColorControl(osg::LightModel::SEPARATE_SPECULAR_COLOR);
    state.setAttribute(model.get());
}

} // namespace

osg::ref_ptr<osg::Node> makeTemple()
{
    const osg::ref_ptr<osg::Group> root = new osg::Group, solids = new osg::Group;
    solids->addChild(makeStonework());
    solids->addChild(makeSculpture());
    addLights(*root, *solids);

    const NodePtr reflection = placed(solids.get(), osg::Matrix::scale(1, 1, -1));
    reflection->getOrCreateStateSet()->setRenderBinDetails(ReflectionBin, "RenderBin");

    for (const NodePtr& part : {makeSkyDome(), reflection, makeFloor(), NodePtr(solids)}) root->addChild(part);
    setAtmosphere(*root->getOrCreateStateSet());
    return root;
}

} // namespace demo
