#include "Exhibits.h"

#include "Knot.h"

#include <osg/Material>
#include <osg/MatrixTransform>
#include <osgFX/AnisotropicLighting>
#include <osgFX/BumpMapping>
#include <osgFX/Cartoon>
#include <osgFX/MultiTextureControl>
#include <osgFX/Outline>
#include <osgFX/Scribe>
#include <osgFX/SpecularHighlights>

namespace browser
{
namespace
{
/// Bump mapping changes its geometry, so each exhibit has a copy.
osg::ref_ptr<osg::Node> centeredCopy(const osg::Node& model)
{
    const osg::ref_ptr<osg::MatrixTransform> centered =
        new osg::MatrixTransform(osg::Matrix::translate(-model.getBound().center()));
    centered->addChild(osg::clone(&model, osg::CopyOp::DEEP_COPY_NODES | osg::CopyOp::DEEP_COPY_DRAWABLES));
    return centered;
}

class Curator
{
public:
    explicit Curator(const osg::Node* model) : _model(model) {}

    osg::Group* scribe() const
    {
        auto* effect = around<osgFX::Scribe>(specimen({0.16f, 0.36f, 0.62f}, 72, 10));
        effect->setWireframeColor({0.75f, 0.92f, 1, 1});
        return effect;
    }

    osg::Group* cartoon() const
    {
        auto* effect = around<osgFX::Cartoon>(specimen({1, 0.72f, 0.2f}));
        effect->setOutlineLineWidth(5);
        return effect;
    }

    osg::Group* plainOutline() const { return outline(specimen({0.55f, 0.58f, 0.62f}), {1, 0.55f, 0.1f, 1}); }
    osg::Group* plainHighlights() const { return highlights(specimen({0.7f, 0.08f, 0.1f})); }
    osg::Group* anisotropic() const { return around<osgFX::AnisotropicLighting>(specimen({1, 1, 1})); }
    osg::Group* greenScales() const { return bumps({0.02f, 0.15f, 0.1f}, {0.3f, 0.75f, 0.4f}); }

    osg::Group* blend() const
    {
        auto* control = around<osgFX::MultiTextureControl>(specimen({1, 1, 1}));
        osg::StateSet& state = *control->getOrCreateStateSet();
        state.setTextureAttributeAndModes(0, makeStripes({1, 1, 1}, {0.5f, 0.1f, 0.8f}));
        state.setTextureAttributeAndModes(1, makeScaleColors({0, 0, 0.1f}, {1, 0.6f, 0.7f}));
        control->setTextureWeight(0, 0.55f);
        control->setTextureWeight(1, 0.45f);
        return control;
    }

    osg::Group* combined() const
    {
        return outline(highlights(bumps({0.15f, 0.04f, 0}, {0.85f, 0.45f, 0.12f})), {0.4f, 0.9f, 1, 1});
    }

private:
    template<class Effect> static Effect* around(const osg::ref_ptr<osg::Node>& child)
    {
        auto* effect = new Effect;
        effect->addChild(child);
        return effect;
    }

    osg::ref_ptr<osg::Node> specimen(const osg::Vec3& color, int stepsAlong = 240, int stepsAround = 32) const
    {
        osg::ref_ptr<osg::Node> node = _model ? centeredCopy(*_model) : makeKnot(stepsAlong, stepsAround).get();
        auto* material = new osg::Material;
        material->setAmbient(osg::Material::FRONT_AND_BACK, osg::Vec4(color, 1));
        material->setDiffuse(osg::Material::FRONT_AND_BACK, osg::Vec4(color, 1));
        node->getOrCreateStateSet()->setAttribute(material);
        return node;
    }

    static osg::Group* outline(const osg::ref_ptr<osg::Node>& child, const osg::Vec4& color)
    {
        auto* effect = around<osgFX::Outline>(child);
        effect->setColor(color);
        effect->setWidth(7);
        return effect;
    }

    static osg::Group* highlights(const osg::ref_ptr<osg::Node>& child)
    {
        auto* effect = around<osgFX::SpecularHighlights>(child);
        effect->setTextureUnit(2);
        effect->setSpecularExponent(24);
        return effect;
    }

    osg::Group* bumps(const osg::Vec3& groove, const osg::Vec3& crown) const
    {
        auto* effect = around<osgFX::BumpMapping>(specimen({1, 1, 1}));
        effect->setOverrideNormalMapTexture(makeScaleNormals().get());
        effect->setOverrideDiffuseTexture(makeScaleColors(groove, crown).get());
        _model ? effect->setUpDemo() : effect->prepareChildren();
        return effect;
    }

    const osg::Node* _model;
};
} // namespace

std::vector<Exhibit> makeExhibits(const osg::Node* model)
{
    const Curator curator(model);
    return {{"Scribe", curator.scribe()},
            {"Outline", curator.plainOutline()},
            {"Cartoon", curator.cartoon()},
            {"SpecularHighlights", curator.plainHighlights()},
            {"AnisotropicLighting", curator.anisotropic()},
            {"BumpMapping", curator.greenScales()},
            {"MultiTextureControl", curator.blend()},
            {"Three together", curator.combined()}};
}
} // namespace browser
