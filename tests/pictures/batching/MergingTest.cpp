// Scenes in which each object has a StateSet of its own.
#include "support/Canvas.h"

#include <osg/Depth>
#include <osg/LightModel>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/ShaderAttribute>
#include <osg/ShaderMode>
#include <osg/Texture2D>

#include <random>

namespace merging_test
{
using osg::StateAttribute;

/// Two hundred overlapping pyramids, each with its own Material and one of three textures.
class MergingTest : public test::CanvasTest
{
protected:
    MergingTest()
    {
        canvas.viewer().setDisplaySettings(settings.get());
        for (int i = 0; i < 3; ++i) textures.push_back(makeTexture());
        for (int i = 0; i < 200; ++i) root->addChild(makeObject(i % 3));
    }

    unsigned below(std::size_t limit) { return dice() % limit; }
    float fraction() { return float(below(1001)) / 1000; }
    osg::Vec4 randomColor() { return {fraction(), fraction(), fraction(), 0.7f}; }
    osg::Matrix randomPlace()
    {
        return osg::Matrix::rotate(fraction() * 6, osg::Vec3(0.2f, 0.1f, 1)) *
               osg::Matrix::translate(fraction() * 7 - 3.5, fraction() * 7 - 3.5, fraction());
    }

    osg::ref_ptr<osg::Texture2D> makeTexture()
    {
        auto* image = new osg::Image;
        image->allocateImage(1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
        image->setColor(randomColor() / 2 + osg::Vec4(0.5f, 0.5f, 0.5f, 0.5f), 0, 0);
        osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
        for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T})
            texture->setWrap(axis, osg::Texture::REPEAT);
        return texture;
    }

    osg::Material* makeMaterial()
    {
        auto* material = new osg::Material;
        material->setAmbient(osg::Material::FRONT_AND_BACK, randomColor());
        material->setDiffuse(osg::Material::FRONT_AND_BACK, randomColor());
        material->setSpecular(osg::Material::FRONT_AND_BACK, randomColor() / 3);
        material->setEmission(osg::Material::FRONT_AND_BACK, randomColor() / 8);
        material->setShininess(osg::Material::FRONT_AND_BACK, float(below(12)));
        return material;
    }

    static osg::Geometry* makePyramid()
    {
        const osg::Vec3 corners[] = {{0, 0, 0.5f}, {0.6f, 0, 0}, {0, 0.6f, 0}, {-0.6f, -0.3f, 0}, {0.6f, 0, 0}};
        auto* mesh = new osg::Geometry;
        mesh->setVertexArray(new osg::Vec3Array(5, corners));
        mesh->setNormalArray(new osg::Vec3Array(5, corners), osg::Array::BIND_PER_VERTEX);
        mesh->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLE_FAN, 0, 5));
        return mesh;
    }

    osg::MatrixTransform* makeObject(unsigned texture)
    {
        auto* place = new osg::MatrixTransform(randomPlace());
        place->addChild(makePyramid());
        place->getOrCreateStateSet()->setAttribute(makeMaterial());
        place->getStateSet()->setTextureAttributeAndModes(0, textures[texture].get());
        return place;
    }

    osg::MatrixTransform& object(unsigned i) { return static_cast<osg::MatrixTransform&>(*root->getChild(i)); }

    void editSomething()
    {
        osg::MatrixTransform& place = object(below(root->getNumChildren()));
        osg::StateSet& stateset = *place.getStateSet();
        osg::Geometry& mesh = *place.getChild(0)->asGeometry();
        auto* material = dynamic_cast<osg::Material*>(stateset.getAttribute(StateAttribute::MATERIAL));
        if (!material) return stateset.setAttribute(makeMaterial());
        const osg::Vec4 colors[] = {randomColor(), randomColor(), randomColor(), randomColor(), randomColor()};
        const osg::Material::ColorMode modes[] = {osg::Material::AMBIENT_AND_DIFFUSE, osg::Material::EMISSION};
        switch (below(15))
        {
        case 0: return place.setMatrix(randomPlace());
        case 1: return place.setNodeMask(~place.getNodeMask());
        case 2: return material->setDiffuse(osg::Material::FRONT_AND_BACK, colors[0]);
        case 3: return material->setDiffuse(osg::Material::BACK, colors[0]);
        case 4: return material->setColorMode(modes[below(2)]);
        case 5: return stateset.removeAttribute(material);
        case 6: return stateset.setMode(GL_LIGHTING, StateAttribute::OFF);
        case 7: return stateset.setMode(GL_BLEND, StateAttribute::ON);
        case 8: return stateset.setAttribute(new osg::Depth(osg::Depth::ALWAYS));
        case 9: return mesh.setColorArray(new osg::Vec4Array(1, colors), osg::Array::BIND_OVERALL);
        case 10: return mesh.setColorArray(new osg::Vec4Array(5, colors), osg::Array::BIND_PER_VERTEX);
        case 11: return mesh.setNormalArray(new osg::Vec3Array(1, &osg::Z_AXIS), osg::Array::BIND_OVERALL);
        case 12: return mesh.setNormalArray(nullptr);
        case 13: return stateset.setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
        default: root->replaceChild(&place, makeObject(below(3)));
        }
    }

    testing::AssertionResult looksAsWithoutBatching()
    {
        std::vector<osg::Vec4ub> pictures[2];
        for (const bool batching : {false, true})
        {
            settings->setBatching(batching);
            // What one frame leaves current must not tell the two apart.
            canvas.state().Normal(0, 0, 1);
            canvas.draw(root.get());
            pictures[batching] = canvas.pixels();
        }
        int different = 0;
        for (std::size_t i = 0; i < pictures[0].size(); ++i)
            for (int channel = 0; channel < 3; ++channel)
                different += std::abs(pictures[0][i][channel] - pictures[1][i][channel]) > 1;
        return different == 0 ? testing::AssertionSuccess() : testing::AssertionFailure() << different << " differ";
    }

    int countTextureChanges()
    {
        struct Counter : osg::Texture2D::SubloadCallback
        {
            void load(const osg::Texture2D&, osg::State&) const override {}
            void subload(const osg::Texture2D&, osg::State&) const override { ++count; }
            mutable int count = 0;
        };
        const osg::ref_ptr<Counter> counter = new Counter;
        canvas.draw(root.get());
        for (const auto& texture : textures) texture->setSubloadCallback(counter.get());
        canvas.draw(root.get());
        for (const auto& texture : textures) texture->setSubloadCallback(nullptr);
        return counter->count;
    }

    std::mt19937 dice{11};
    std::vector<osg::ref_ptr<osg::Texture2D>> textures;
    osg::ref_ptr<osg::Group> root = new osg::Group;
    osg::ref_ptr<osg::DisplaySettings> settings = new osg::DisplaySettings;
};
TEST_ON_ALL_PROFILES(MergingTest);

TEST_P(MergingTest, EditedScenesLookTheSameWithAndWithout)
{
    for (int frame = 0; frame < 60; ++frame)
    {
        ASSERT_TRUE(looksAsWithoutBatching()) << "in frame " << frame;
        editSomething();
    }
}

TEST_P(MergingTest, EachTextureIsAppliedOnce) { EXPECT_LE(countTextureChanges(), 4); }

TEST_P(MergingTest, ContextsWithoutBaseInstancesDrawTheSame)
{
    canvas.draw(root.get());
    canvas.state().get<osg::GLExtensions>()->isBaseInstanceSupported = false;
    EXPECT_TRUE(looksAsWithoutBatching());
}

TEST_P(MergingTest, NothingOvertakesWhereOrderShows)
{
    root->getOrCreateStateSet()->setMode(GL_BLEND, StateAttribute::ON);
    EXPECT_EQ(countTextureChanges(), 200);
    root->getStateSet()->removeMode(GL_BLEND);
    root->getStateSet()->setRenderBinDetails(1, "TraversalOrderBin");
    EXPECT_EQ(countTextureChanges(), 200);
}

TEST_P(MergingTest, OfTwoSurfacesInOnePlaceTheFirstIsSeen)
{
    // Each pair's second object has the texture that is drawn first.
    object(4).setMatrix(osg::Matrix::translate(-2, 0, 3));
    object(6).setMatrix(object(4).getMatrix());
    object(100).setChild(0, test::makeQuad(1).get());
    object(102).setChild(0, test::makeQuad(1).get());
    object(100).setMatrix(osg::Matrix::translate(2, 0, 3));
    object(102).setMatrix(osg::Matrix::translate(2, 1, 3));
    EXPECT_TRUE(looksAsWithoutBatching());
}

TEST_P(MergingTest, InheritedStateAppliesToEveryInstance)
{
    osg::StateSet& above = *root->getOrCreateStateSet();
    auto* model = new osg::LightModel;
    model->setTwoSided(true);
    model->setColorControl(osg::LightModel::SEPARATE_SPECULAR_COLOR);
    above.setAttribute(model);
    EXPECT_TRUE(looksAsWithoutBatching());

    const osg::ref_ptr<osg::ShaderMode> mode = new osg::ShaderMode("plain");
    mode->addInput("vec4", "color");
    mode->addOutput("vec4", "color");
    mode->addCode(osg::Shader::FRAGMENT, osg::Shader::MAIN, "color.rg = color.gr;");
    above.setAttribute(new osg::ShaderAttribute(mode.get()));
    EXPECT_TRUE(looksAsWithoutBatching());
    EXPECT_LE(countTextureChanges(), 4);

    mode->addCode(osg::Shader::FRAGMENT, osg::Shader::VARS, "uniform vec4 osg_ff_Material[5];");
    mode->addCode(osg::Shader::FRAGMENT, osg::Shader::MAIN, "color = osg_ff_Material[1];");
    EXPECT_TRUE(looksAsWithoutBatching());

    above.setAttribute(makeMaterial(), StateAttribute::OVERRIDE);
    EXPECT_TRUE(looksAsWithoutBatching());
}

TEST_P(MergingTest, AWorldTenMillionUnitsAwayDoesNotJitter)
{
    canvas.draw(root.get());
    const std::vector<osg::Vec4ub> nearby = canvas.pixels();
    const osg::Matrix away = osg::Matrix::translate(1e7, -2e7, 1e7);
    for (unsigned i = 0; i < root->getNumChildren(); ++i) object(i).postMult(away);
    // The bounds are in single precision, as in stock.
    canvas.camera().setCullingMode(osg::CullSettings::NO_CULLING);
    canvas.camera().setViewMatrix(osg::Matrix::inverse(away) * canvas.camera().getViewMatrix());
    for (int frame = 0; frame < 4; ++frame) canvas.draw(root.get());
    EXPECT_TRUE(canvas.pixels() == nearby);
}
} // namespace merging_test
