#include "Palm.h"

#include "Surfaces.h"
#include "Textures.h"

#include <osg/AlphaFunc>
#include <osg/Group>
#include <osg/LightModel>

#include <cmath>

namespace dancers
{
namespace
{
constexpr double palmHeight = 8;

osg::Vec3d stem(double u, double v)
{
    const double radius = 0.3 - 0.13 * v + 0.025 * std::sin(130 * v);
    return {radius * std::cos(2 * osg::PI * u) + v * v, radius * std::sin(2 * osg::PI * u), palmHeight * v};
}

demo::Surface frond(double heading, double lift)
{
    return [=](double u, double v) {
        const double across = 1.8 * (0.5 - u);
        const osg::Vec3d arch(4 * v, across, lift * v - 3 * v * v - 0.35 * std::abs(across));
        return osg::Quat(heading, osg::Z_AXIS) * arch + osg::Vec3d(1, 0, palmHeight);
    };
}
} // namespace

osg::ref_ptr<osg::Node> makePalm()
{
    const osg::ref_ptr<osg::Group> crown = new osg::Group;
    for (int i = 0; i < 11; ++i)
        crown->addChild(demo::painted(demo::makeMesh(frond(2.4 * i, 1.2 + 0.25 * i), 2, 12), {1, 1, 1, 1}));
    osg::StateSet& state = *crown->getOrCreateStateSet();
    state.setTextureAttributeAndModes(0, demo::makeFrond());
    state.setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0.5f));
    auto* bothSides = new osg::LightModel;
    bothSides->setTwoSided(true);
    state.setAttribute(bothSides);

    const osg::ref_ptr<osg::Group> palm = new osg::Group;
    palm->addChild(demo::painted(demo::makeMesh(stem, 12, 160), {0.5f, 0.37f, 0.25f, 1}));
    palm->addChild(crown);
    return palm;
}

} // namespace dancers
